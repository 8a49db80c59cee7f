//! The sites of a chunk and its halo before they move, and the triangles between them.
//!
//! Saved ids depend on the numbers here, and on the order of a chunk's sites.

use std::sync::LazyLock;

use glam::{DVec2, IVec2, dvec2, ivec2};

use crate::Chunk;
use crate::chunks::{ChunkLattice, Layout};

/// The distance between sites and between their rows, in the units that all integers here have.
/// Their ratio is a regular triangle's to seven digits.
pub const SPACING: i32 = 5404;
const ROW: i32 = 4680;
/// Sites from the center of a chunk to that of the next.
pub const SIDE: i32 = 16;
/// Sites in a chunk.
pub const SITES: usize = (SIDE * SIDE) as usize;
/// The slot of the chunk itself, after those of the six round it.
pub const OWN: usize = 6;
/// Stands for the outside of the window.
pub const OUTSIDE: u16 = u16::MAX;

/// A site strays at most 0.4 of the spacing, so its neighbors are within two steps of the lattice.
/// One more keeps the window's rim away from their triangles.
pub static CELLS: LazyLock<Window> = LazyLock::new(|| Window::new(3));
/// Wide enough for the cells across a chunk's rim too, whose sides its links name.
pub static LINKS: LazyLock<Window> = LazyLock::new(|| Window::new(5));

#[derive(Clone, Copy)]
pub struct Site {
    /// Counted from the center of the window's chunk.
    pub at: IVec2,
    /// Its chunk, and its number there.
    pub slot: u8,
    pub index: u8,
}

/// Edge `3 * t + k` starts at corner `k` of triangle `t`, and runs counter-clockwise round it.
pub struct Window {
    /// The chunk's own come first, in the order of their numbers.
    pub sites: Vec<Site>,
    /// The site that each edge starts at, and the edge that runs back along it.
    pub starts: Vec<u16>,
    pub twins: Vec<u16>,
    /// One of each pair of twins.
    pub inner: Vec<u16>,
}

/// Where chunks lie, if a unit has this length.
pub fn lattice(unit: f64) -> ChunkLattice {
    let [a, b] = [ivec2(SIDE, 0), ivec2(0, SIDE)].map(|step| place(step).as_dvec2() * unit);
    ChunkLattice::new(a, b, true)
}

/// Where a step of the lattice leads.
#[inline(always)]
pub fn place(step: IVec2) -> IVec2 {
    ivec2(step.x * SPACING + step.y * SPACING / 2, step.y * ROW)
}

impl Window {
    fn new(halo: i32) -> Self {
        /// Moves a site off the border between two chunks.
        const NUDGE: DVec2 = dvec2(7.0, 2.0);
        let chunks = lattice(1.0);
        let chunk_of = |step: IVec2| {
            chunks.locate(place(step).as_dvec2() + NUDGE).expect("it is near the origin").0
        };
        // Tables have an entry for each step in a square, with a margin that stays outside.
        let (reach, width) = (SIDE + halo, 2 * (SIDE + halo) + 1);
        let entry = |step: IVec2| ((step.y + reach) * width + step.x + reach) as usize;
        let square = |n: i32| (-n..=n).flat_map(move |j| (-n..=n).map(move |i| ivec2(i, j)));
        let mut steps: Vec<_> = square(SIDE).filter(|&at| chunk_of(at) == Chunk::ORIGIN).collect();
        let mut numbers = vec![OUTSIDE; (width * width) as usize];
        steps.iter().zip(0..).for_each(|(&step, number)| numbers[entry(step)] = number);
        let mut first = 0;
        for _ in 0..halo {
            for site in std::mem::replace(&mut first, steps.len())..steps.len() {
                for way in square(1).filter(|way| way.x != way.y) {
                    let step = steps[site] + way;
                    if numbers[entry(step)] == OUTSIDE {
                        numbers[entry(step)] = steps.len() as u16;
                        steps.push(step);
                    }
                }
            }
        }
        let around = chunks.around(Chunk::ORIGIN);
        let site = |&step: &IVec2| {
            let chunk = chunk_of(step);
            Site {
                at: place(step),
                slot: around.iter().position(|&other| other == chunk).unwrap_or(OWN) as u8,
                index: numbers[entry(step - SIDE * ivec2(chunk.q, chunk.r))] as u8,
            }
        };
        let triangles = square(reach - 1).flat_map(|step| {
            [[IVec2::ZERO, IVec2::X, IVec2::Y], [IVec2::X, IVec2::ONE, IVec2::Y]]
                .map(|corners| corners.map(|corner| numbers[entry(step + corner)]))
        });
        let starts: Vec<u16> = triangles.filter(|it| !it.contains(&OUTSIDE)).flatten().collect();
        let ends = |edge: usize| [starts[edge], starts[next(edge)]];
        let edges: foldhash::HashMap<_, _> = (0..starts.len()).map(ends).zip(0..).collect();
        let twin = |[from, to]: [u16; 2]| edges.get(&[to, from]).copied().unwrap_or(OUTSIDE);
        let twins: Vec<u16> = (0..starts.len()).map(ends).map(twin).collect();
        let inner = (0..).zip(&twins).filter(|&(edge, &twin)| twin < edge).map(|it| it.0).collect();
        Self { sites: steps.iter().map(site).collect(), starts, twins, inner }
    }
}

/// The edge after one, round its triangle.
#[inline(always)]
pub fn next(edge: usize) -> usize {
    if edge % 3 == 2 { edge - 2 } else { edge + 1 }
}

#[inline(always)]
pub fn previous(edge: usize) -> usize {
    if edge.is_multiple_of(3) { edge + 2 } else { edge - 1 }
}
