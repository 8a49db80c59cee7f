//! Caves: rock scattered at random, then smoothed by a majority vote of neighbors.

mod automaton;
mod halo;
mod tunnels;

pub use automaton::CaveAutomaton;

use super::random::cell_bits;
use super::{JOB_TILES, Palette, WorldGenerator, WorldMap};
use crate::limits::MAX_CAVE_STEPS;
use crate::{CellId, Chunk, Csr, Grid, Mesh, Random, Result, check, limits, memory, threads};

/// Makes caves of [`OPEN`](Self::OPEN) and [`ROCK`](Self::ROCK) tiles with a cellular automaton.
///
/// ```
/// use quadrille::world::{Caves, WorldGenerator};
///
/// let map = Caves { connected: true, ..Caves::new(7) }.generate(80, 50)?;
/// assert!(map.tiles().contains(&Caves::OPEN) && map.tiles().contains(&Caves::ROCK));
/// # Ok::<(), quadrille::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Caves {
    /// Picks the caves.
    pub seed: u64,
    /// The share of tiles that start as rock: 0.47. The steps widen whichever side leads.
    pub rock: f32,
    /// Steps of smoothing: 5, at most 100.
    pub steps: u32,
    /// Digs short tunnels until every open tile can be reached from every other, through shared
    /// edges: off. On a mesh of several pieces, only the piece with the most open cells keeps them.
    pub connected: bool,
}

impl Caves {
    /// The value of a tile that can be walked on.
    pub const OPEN: u8 = 0;
    /// The value of a solid tile.
    pub const ROCK: u8 = 1;

    /// The caves of `seed`, with the default options.
    pub fn new(seed: u64) -> Self {
        Self { seed, rock: 0.47, steps: 5, connected: false }
    }

    fn check(&self) -> Result<()> {
        check::share("rock", self.rock)?;
        check::count("cave steps", self.steps, MAX_CAVE_STEPS).map(drop)
    }

    /// Rock votes 1 and an open cell -1, so the sign of a sum is its majority.
    fn vote(&self, unit: f32) -> i32 {
        if unit < self.rock { 1 } else { -1 }
    }

    fn vote_of(&self, cell: CellId) -> i32 {
        self.vote((cell_bits(self.seed, cell) >> 40) as f32 / (1 << 24) as f32)
    }

    /// The tiles that the steps make of the first votes. `sides` has a row for each cell, as long as
    /// it has sides.
    fn smoothed(
        &self,
        [sides, links]: [&Csr; 2],
        reach: u32,
        mut votes: Vec<i32>,
    ) -> Result<Vec<u8>> {
        ensure_limit!(
            links.items().len() as u64 * u64::from(self.steps) <= limits::MAX_CELL_SWEEPS,
            "{} steps over {} links are past the limit of {} in all; ask for fewer steps",
            self.steps,
            links.items().len(),
            limits::MAX_CELL_SWEEPS
        );
        let (mut near, mut further) = (memory::zeroed(votes.len())?, memory::zeroed(votes.len())?);
        for _ in 0..self.steps {
            tally(sides, links, &votes, 1, &mut near)?;
            // Each round sums the sums before it. Rock past the border grows as it would on a line.
            for edges in 1..reach {
                tally(sides, links, &near, 3i64.pow(edges), &mut further)?;
                std::mem::swap(&mut near, &mut further);
            }
            for (vote, &sum) in votes.iter_mut().zip(&near) {
                *vote = if sum == 0 { *vote } else { sum.signum() };
            }
        }
        memory::collect(votes.iter().map(|&vote| u8::from(vote > 0)))
    }
}

impl WorldGenerator for Caves {
    /// Each step is that of [`CaveAutomaton`].
    fn generate(&self, width: u32, height: u32) -> Result<WorldMap> {
        self.check()?;
        let mut automaton = CaveAutomaton::scattered(width, height, self.seed, self.rock)?;
        (0..self.steps).try_for_each(|_| automaton.step())?;
        let mut map = automaton.map()?;
        drop(automaton);
        if self.connected {
            tunnels::connect(&mut map.tiles, &tunnels::Rectangle { width, height })?;
        }
        Ok(map)
    }

    /// Each step gives a cell the majority of the cells within two edges of it, or four where most
    /// cells are triangles, the nearer counting more: its neighbors alone are too few to smooth
    /// anything. Past the border is rock. Where the cells have ids, those decide the first rock.
    fn generate_on(&self, mesh: &Mesh) -> Result<Vec<u8>> {
        self.check()?;
        let (links, mut random) = (mesh.adjacency()?, Random::new(self.seed));
        let votes = match mesh.cell_ids() {
            Some(ids) => memory::collect(ids.iter().map(|&id| self.vote_of(id))),
            None => memory::collect((0..mesh.cell_count()).map(|_| self.vote(random.unit()))),
        };
        let mut tiles = self.smoothed([mesh.cells(), links], reach(mesh), votes?)?;
        if self.connected {
            tunnels::connect(&mut tiles, links)?;
        }
        Ok(tiles)
    }

    /// On a grid of many chunks the steps see all the cells that can reach these, and `connected`
    /// is refused.
    fn generate_for(&self, grid: &Grid, cells: &[CellId]) -> Result<Vec<u8>> {
        self.check()?;
        let first = grid.patch(Chunk::ORIGIN)?;
        if !first.has_neighbors() {
            return super::by_chunk(self, grid, cells);
        }
        ensure!(
            !self.connected,
            "tunnels need all of the caves at once; generate on the mesh of a region, or leave them out"
        );
        let reach = reach(first.mesh());
        let halo::Halo { ids, links, asked } = halo::Halo::round(grid, cells, reach * self.steps)?;
        let votes = memory::collect(ids.iter().map(|&id| self.vote_of(id)))?;
        let tiles = self.smoothed([&links; 2], reach, votes)?;
        memory::collect(asked.iter().map(|&cell| tiles[cell as usize]))
    }

    fn palette(&self) -> Palette {
        Palette::caves()
    }
}

/// Over how many edges a step looks: more where cells have under 3.5 sides on average.
fn reach(mesh: &Mesh) -> u32 {
    let count = mesh.cell_count();
    if 2 * (mesh.corners().len() - 3 * count) < count { 4 } else { 2 }
}

/// Adds up `values` over each cell and its neighbors. An edge with no neighbor counts as `beyond`.
fn tally(sides: &Csr, links: &Csr, values: &[i32], beyond: i64, sums: &mut [i32]) -> Result<()> {
    const JOB: usize = JOB_TILES / 16;
    threads::for_each(sums.chunks_mut(JOB).enumerate(), |(job, sums)| {
        for (sum, cell) in sums.iter_mut().zip((job * JOB) as u32..) {
            let (value, neighbors) = (|cell: u32| i64::from(values[cell as usize]), links.of(cell));
            let missing = sides.range(cell).len().saturating_sub(neighbors.len());
            let own = value(cell) + missing as i64 * beyond;
            let all = neighbors.iter().fold(own, |sum, &other| sum + value(other));
            *sum = all.clamp(i32::MIN.into(), i32::MAX.into()) as i32;
        }
        Ok(())
    })
}
