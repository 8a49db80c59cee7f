//! A chunk's quads and their neighbors, from its pairs. No float is involved.

use super::join::Numbering;
use super::lattice::SINGLE;
use super::pairs::Pairs;
use super::template::{Template, next};
use crate::{NONE, Result, memory};

/// A chunk, and the number that its first cell has in the mesh being made.
pub type Placed<'a> = (Pairs<'a>, u32);

/// What is known about the edge that starts at a corner.
#[derive(Clone, Copy, bytemuck::Zeroable)]
struct Edge {
    /// The cells along its first and its second half.
    cells: [u32; 2],
    /// The edge before it round its rhombus or single triangle.
    before: u32,
    midpoint: u32,
}

/// Scratch buffers for one thread.
pub struct Cutter {
    /// The number in the mesh of each of the template's points.
    numbers: Vec<u32>,
    /// One for each corner, and then one for each edge across the border.
    edges: Vec<Edge>,
    /// For each cell, its corner and its center.
    starts: Vec<[u32; 2]>,
}

impl Cutter {
    pub fn new(template: &Template) -> Result<Self> {
        Ok(Self {
            numbers: memory::zeroed(template.points.len())?,
            edges: memory::zeroed(template.corners.len() + template.border.len())?,
            starts: memory::zeroed(template.corners.len() + 1)?,
        })
    }

    /// Writes each cell's vertices, and the cell across each of its edges, or `NONE` if that lies in
    /// a chunk that `around` leaves out.
    pub fn cut(
        &mut self,
        template: &Template,
        (pairs, first): Placed,
        around: [Option<Placed>; 6],
        numbering: &Numbering,
        quads: &mut [[u32; 4]],
        neighbors: &mut [[u32; 4]],
    ) {
        numbering.number_points(template, &mut self.numbers);
        let (numbers, edges, starts) =
            (&self.numbers[..], &mut self.edges[..], &mut self.starts[..]);
        let (own, beyond) = edges.split_at_mut(template.corners.len());

        let triangles =
            own.as_chunks_mut::<3>().0.iter_mut().zip(template.corners.as_chunks::<3>().0);
        for (triangle, (edges, corners)) in triangles.enumerate() {
            let gap = pairs.gap(triangle);
            let (resume, left) = bridge(template, pairs, triangle);
            let midpoints = corners.map(|corner| numbers[corner.midpoint as usize]);
            let single = numbering.centers + pairs.singles_before(triangle);
            let center = [midpoints[0], midpoints[1], midpoints[2], single][gap];
            for k in 0..3 {
                let (cell, after, before) = (pairs.cell(triangle, k), (k + 1) % 3, (k + 2) % 3);
                let second = std::hint::select_unpredictable(
                    gap == after,
                    resume,
                    pairs.cell(triangle, after),
                );
                let before = std::hint::select_unpredictable(
                    gap == before,
                    left,
                    (3 * triangle + before) as u32,
                );
                edges[k] =
                    Edge { cells: [first + cell, first + second], before, midpoint: midpoints[k] };
                // A dissolved edge's entry is overwritten by that of the next cell.
                starts[cell as usize] = [(3 * triangle + k) as u32, center];
            }
        }
        for (edge, &(direction, twin)) in beyond.iter_mut().zip(&template.border) {
            edge.cells = around[direction].map_or([NONE; 2], |(pairs, first)| {
                let (triangle, k) = (twin as usize / 3, twin as usize % 3);
                let after = (k + 1) % 3;
                let second = [pairs.cell(triangle, after), bridge(template, pairs, triangle).0];
                [
                    first + pairs.cell(triangle, k),
                    first + second[usize::from(pairs.gap(triangle) == after)],
                ]
            });
        }

        for ((quad, neighbors), &[start, center]) in quads.iter_mut().zip(neighbors).zip(&*starts) {
            let (edge, corner) = (edges[start as usize], template.corners[start as usize]);
            let (before, before_twin) =
                (edges[edge.before as usize], template.corners[edge.before as usize].twin);
            *quad = [numbers[corner.vertex as usize], edge.midpoint, center, before.midpoint];
            *neighbors = [
                edges[corner.twin as usize].cells[1],
                edge.cells[1],
                before.cells[0],
                edges[before_twin as usize].cells[0],
            ];
        }
    }
}

/// Where the rim of a rhombus goes on in a triangle's partner: the cell that it enters at, and the
/// corner that it leaves by. For a single triangle the answer is of no use, but costs no branch.
#[inline(always)]
fn bridge(template: &Template, pairs: Pairs, triangle: usize) -> (u32, u32) {
    let gap = pairs.gap(triangle);
    let own = 3 * triangle + gap.min(2);
    let twin =
        std::hint::select_unpredictable(gap == SINGLE, own, template.corners[own].twin as usize);
    let entry = next(twin);
    (pairs.cell(entry / 3, entry % 3), next(entry) as u32)
}
