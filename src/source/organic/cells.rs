//! A chunk's quads and their neighbors, from its pairs. No float is involved.
//!
//! A quad starts along an edge of a triangle and ends along the edge before it. If that one is dissolved,
//! the quad goes on into the partner, and so covers a corner of each triangle. Its neighbors are the quads
//! that cover certain other corners.

use std::array::from_fn;

use fearless_simd::{Level, dispatch, prelude::*, u32x4};

use super::join::Numbering;
use super::pairs::Pairs;
use super::template::Template;
use crate::{NONE, Result, memory};

/// A chunk, and the number that its first cell has in the mesh being made.
pub type Placed<'a> = (Pairs<'a>, u32);

/// For each gap, four numbers that count from one of a triangle's own, or else from its partner's.
struct Counts {
    steps: [[u32; 4]; 4],
    /// All ones where the partner's is meant.
    by_partner: [[u32; 4]; 4],
}

/// The cells that cover corners 0, 1, 2 and 0 again, from the first cell. So each edge finds those at its
/// ends side by side.
const COVERS: Counts = Counts {
    steps: [[0, 0, 1, 0], [0, 1, 1, 0], [0, 1, 0, 0], [0, 1, 2, 0]],
    by_partner: [[!0, 0, 0, !0], [0, !0, 0, 0], [0, 0, !0, 0], [0; 4]],
};
/// The edge that each of a triangle's two or three cells starts along, from the first corner.
const STARTS: Counts = Counts {
    steps: [[1, 2, 0, 0], [0, 2, 0, 0], [0, 1, 0, 0], [0, 1, 2, 0]],
    by_partner: [[0; 4]; 4],
};
/// The edge that it ends along.
const ENDS: Counts = Counts {
    steps: [[2, 1, 0, 0], [2, 0, 0, 0], [1, 0, 0, 0], [2, 0, 1, 0]],
    by_partner: [[!0, 0, 0, 0], [0, !0, 0, 0], [!0, 0, 0, 0], [0; 4]],
};

impl Counts {
    #[inline(always)]
    fn of<S: Simd>(&self, simd: S, gap: usize, own: u32, partners: u32) -> u32x4<S> {
        let by_partner = u32x4::from_slice(simd, &self.by_partner[gap]);
        u32x4::from_slice(simd, &self.steps[gap]) + own + (by_partner & partners.wrapping_sub(own))
    }
}

/// Scratch buffers for one thread. They hold the chunk that was [cut](Self::cut) last.
pub struct Cutter<'a> {
    template: &'a Template,
    /// The number in the mesh of each of the template's points, and then of each triangle's center.
    numbers: Vec<u32>,
    /// The [`COVERS`] of each triangle, and then of each one across the border.
    covers: Vec<[u32; 4]>,
    /// For each cell: the edges that it starts and ends along, and its center's place in `numbers`.
    cells: [Vec<u32>; 3],
    count: usize,
}

impl<'a> Cutter<'a> {
    pub fn new(template: &'a Template) -> Result<Self> {
        let (triangles, cells) =
            (template.triangle_count(), || memory::zeroed(3 * template.triangle_count() + 2));
        Ok(Self {
            template,
            numbers: memory::zeroed(template.points.len() + triangles)?,
            covers: memory::zeroed(triangles + template.border.len())?,
            cells: [cells()?, cells()?, cells()?],
            count: 0,
        })
    }

    pub fn cut(
        &mut self,
        level: Level,
        own: Placed,
        around: [Option<Placed>; 6],
        numbering: &Numbering,
    ) {
        dispatch!(level, simd => self.list(simd, own, around, numbering));
    }

    #[inline(always)]
    fn list<S: Simd>(
        &mut self,
        simd: S,
        (pairs, first): Placed,
        around: [Option<Placed>; 6],
        numbering: &Numbering,
    ) {
        let template = self.template;
        let (points, singles) = self.numbers.split_at_mut(template.points.len());
        numbering.number_points(template, points);
        let (inside, beyond) = self.covers.split_at_mut(template.triangle_count());
        let room = self.cells[0].len();
        let [starts, ends, centers] = self.cells.each_mut().map(|list| &mut list[..room]);
        let triangles = template.corners.iter().zip(inside).zip(singles).enumerate();
        for (triangle, ((corners, covers), single)) in triangles {
            let (gap, cell, corner) =
                (pairs.gap(triangle), pairs.first_cell(triangle), 4 * triangle as u32);
            let partner = corners[gap].twin & !3;
            (COVERS.of(simd, gap, cell, pairs.first_cell(partner as usize / 4)) + first)
                .store_slice(covers);
            *single = numbering.centers + cell - corner / 2;
            // The next triangle writes over what this one has no cells for.
            let four = cell as usize..cell as usize + 4;
            STARTS.of(simd, gap, corner, partner).store_slice(&mut starts[four.clone()]);
            ENDS.of(simd, gap, corner, partner).store_slice(&mut ends[four.clone()]);
            centers[four].fill(corners[gap].midpoint);
        }
        for (covers, &(direction, triangle)) in beyond.iter_mut().zip(&template.border) {
            *covers = [NONE; 4];
            if let Some((pairs, first)) = around[direction] {
                let gap = pairs.gap(triangle);
                let partners = pairs.first_cell(template.corners[triangle][gap].twin as usize / 4);
                (COVERS.of(simd, gap, pairs.first_cell(triangle), partners) + first)
                    .store_slice(covers);
            }
        }
        self.count = pairs.cell_count();
    }

    /// The vertices of each cell.
    pub fn quads(&self) -> impl ExactSizeIterator<Item = [u32; 4]> {
        let (corners, numbers) = (self.template.corners.as_flattened(), &self.numbers[..]);
        self.edges().zip(&self.cells[2]).map(move |((&start, &end), &center)| {
            let (start, end) = (corners[start as usize], corners[end as usize]);
            let points = [start.vertex, start.midpoint, center, end.midpoint];
            from_fn(|k| numbers[points[k] as usize])
        })
    }

    /// The cell across each edge of each cell, or `NONE` in a chunk that was left out.
    pub fn neighbors(&self) -> impl ExactSizeIterator<Item = [u32; 4]> {
        let (corners, covers) = (self.template.corners.as_flattened(), self.covers.as_flattened());
        self.edges().map(move |(&start, &end)| {
            let twin = |corner: u32| corners[corner as usize].twin;
            let across = [twin(start) + 1, start + 1, end, twin(end)];
            from_fn(|k| covers[across[k] as usize])
        })
    }

    fn edges(&self) -> impl ExactSizeIterator<Item = (&u32, &u32)> {
        self.cells[0][..self.count].iter().zip(&self.cells[1])
    }
}
