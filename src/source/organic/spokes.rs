//! Pairing a hexagon's triangles by looking up tables. It gives what [`Mesh::pair`](crate::Mesh::pair) does.
//!
//! All that a move needs to know of a vertex of the lattice fits one byte: a bit for each of its six
//! spokes that is dissolved, and two that tell how many triangles it has. A move on the edge `ab`,
//! between the triangles `abc` and `bad`, changes the cost by a sum with one term for each of those four
//! vertices. So a table gives each one's term, and its next byte.
//!
//! Take an inner vertex `a` with spokes 1 and 3 dissolved, `0b00_001010`, and an edge along its spoke 0.
//! The move brings spoke 1 back, so the next byte is `0b00_001001`. Two edges are still dissolved there,
//! so the term is 0.

use std::array::from_fn;

use glam::IVec2;

use super::lattice::{NEAR, SINGLE, SPOKES};
use crate::mesh::Pairing;
use crate::mesh::pair::turns::{RISE_PER_SINGLE, each_move, each_once, rise_at_vertex};
use crate::{Random, Result, memory};

/// The triangles at a vertex, by its top two bits: inside the hexagon, on a side, and at a corner.
const TRIANGLES: [i32; 4] = [6, 3, 2, 0];
/// More than the other terms of a move can take away.
const NEVER: i32 = 70;

/// A value for each of `a`, `b`, `c` and `d`, by its byte.
type Table<T> = [[T; 256]; 4];

/// What a move does to an edge that leaves `a` along one spoke.
struct Rule {
    /// The next bytes if it is dropped, and if it is kept.
    next: [Table<u8>; 2],
    /// A move is kept if its terms add up to less than 0. By the first table it may undo no pair, and by
    /// the second it may not raise the cost.
    terms: [Table<i8>; 2],
}

/// For spokes 1, 2 and 3.
static RULES: [Rule; 3] = [Rule::new(1), Rule::new(2), Rule::new(3)];

impl Rule {
    const fn new(spoke: usize) -> Self {
        const fn bit(spoke: usize) -> u8 {
            1 << (spoke % 6)
        }
        let gained = [bit(spoke), bit(spoke + 3), 0, 0];
        let lost = [
            bit(spoke + 1) | bit(spoke + 5),
            bit(spoke + 2) | bit(spoke + 4),
            bit(spoke + 4) | bit(spoke + 5),
            bit(spoke + 1) | bit(spoke + 2),
        ];
        let (mut rule, mut at) = (Self { next: [[[0; 256]; 4]; 2], terms: [[[0; 256]; 4]; 2] }, 0);
        while at < 4 * 256 {
            let (vertex, byte) = (at / 256, at as u8);
            let next = byte & !lost[vertex] | gained[vertex];
            let change = next.count_ones() as i32 - byte.count_ones() as i32;
            let excess = 3 * (byte & 63).count_ones() as i32 - TRIANGLES[byte as usize >> 6];
            let term = rise_at_vertex(excess, change)
                + match vertex {
                    0 if byte & gained[0] != 0 => NEVER,
                    0 | 1 => 0,
                    // The triangle at `c` or `d` is paired by the move, and an undone pair frees two.
                    _ => RISE_PER_SINGLE * (-2 * change - 1),
                };
            let (undoes, bias) = (byte & lost[vertex] != 0, (vertex == 0) as i8);
            (rule.next[0][vertex][at % 256], rule.next[1][vertex][at % 256]) = (byte, next);
            rule.terms[0][vertex][at % 256] = undoes as i8 - bias;
            rule.terms[1][vertex][at % 256] = term as i8 - bias;
            at += 1;
        }
        rule
    }
}

/// An edge between two triangles.
struct Edge {
    /// `a`, `b`, `c` and `d`.
    vertices: [u32; 4],
    rule: &'static Rule,
}

impl Edge {
    /// Tries the move at the first `N` vertices, by one table of terms. One that undoes no pair changes only
    /// two. It has no branch, which the processor would guess wrong for each move that is kept.
    #[inline(always)]
    fn turn<const N: usize>(&self, bytes: &mut [u8], table: usize) {
        let vertices: [usize; N] = from_fn(|k| self.vertices[k] as usize);
        let old: [usize; N] = from_fn(|k| bytes[vertices[k]].into());
        let sum: i8 = (0..N).map(|k| self.rule.terms[table][k][old[k]]).sum();
        let next = &self.rule.next[usize::from(sum < 0)];
        (0..N).for_each(|k| bytes[vertices[k]] = next[k][old[k]]);
    }
}

/// The inner edges of a hexagon, in the order of their first corners.
pub struct Spokes {
    edges: Vec<Edge>,
    /// The byte of each vertex while no edge is dissolved.
    start: Vec<u8>,
}

/// The state of one pairing, kept between uses.
#[derive(Default)]
pub struct Dissolved {
    bytes: Vec<u8>,
    order: Vec<u32>,
}

impl Spokes {
    /// `vertex` gives the index of a site, if it is one of the hexagon's `count`.
    pub fn new(
        triangles: &[(IVec2, usize)],
        corners: &[[u32; 3]],
        count: usize,
        vertex: impl Fn(IVec2) -> Option<u32>,
    ) -> Result<Self> {
        let mut edges = memory::with_capacity(3 * triangles.len() / 2)?;
        let mut start: Vec<u8> = memory::zeroed(count)?;
        for (&(site, kind), &[first, second, third]) in triangles.iter().zip(corners) {
            [first, second, third].iter().for_each(|&at| start[at as usize] += 1);
            // The edges that lead to later triangles.
            let mut add = |from: IVec2, spoke: usize, [a, b, c]: [u32; 3]| {
                let (d, rule) = (vertex(from + SPOKES[spoke - 1]), &RULES[spoke - 1]);
                edges.extend(d.map(|d| Edge { vertices: [a, b, c, d], rule }));
            };
            if kind == NEAR {
                add(site + IVec2::X, 2, [second, third, first]);
            } else {
                add(site + IVec2::ONE, 3, [first, second, third]);
                add(site + IVec2::X, 1, [third, first, second]);
            }
        }
        for byte in &mut start {
            *byte = (TRIANGLES.iter().take_while(|&&it| it != i32::from(*byte)).count() << 6) as u8;
        }
        Ok(Self { edges, start })
    }

    /// Dissolves the `preferred` edges in order, and then others as `pairing` does.
    pub fn choose(
        &self,
        pairing: Pairing,
        preferred: Option<impl Fn([u32; 2]) -> bool>,
        mut random: Random,
        Dissolved { bytes, order }: &mut Dissolved,
    ) -> Result<()> {
        memory::resize(bytes, self.start.len(), 0)?;
        let bytes = &mut bytes[..];
        bytes.copy_from_slice(&self.start);
        let mut offer = |_, edge: &Edge| edge.turn::<2>(bytes, 0);
        if let Some(preferred) = preferred {
            let first = self.edges.iter().filter(|it| preferred([it.vertices[0], it.vertices[1]]));
            first.for_each(|edge| offer(0, edge));
        }
        each_once(&self.edges, &mut random, order, offer)?;
        if pairing == Pairing::Balanced {
            each_move(&self.edges, random, |_, edge| edge.turn::<4>(bytes, 1));
        }
        Ok(())
    }
}

impl Dissolved {
    /// The dissolved edge of the triangle of this kind and these vertices, or `SINGLE`.
    #[inline]
    pub fn gap(&self, kind: usize, vertices: [u32; 3]) -> usize {
        // Edges 0 and 2 are the first vertex's spokes 0 and 1, and edge 1 is the second's spoke 2. In a far
        // triangle each is three spokes on.
        let [first, second] = [0, 1].map(|k| self.bytes[vertices[k] as usize]);
        let gone = (first & 0b011_011 | second & 0b100_100) >> (3 * kind) & 7;
        const GAPS: [usize; 8] = [SINGLE, 0, 2, 0, 1, 0, 0, 0];
        GAPS[usize::from(gone)]
    }
}
