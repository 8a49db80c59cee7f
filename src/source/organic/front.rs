//! All the sweeps of a field, in one pass up its rows.
//!
//! A sweep is done with a row two rows after it came to it, so the next sweep follows that far
//! behind. Only the rows between the first sweep and the last are kept, and they fit the cache.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::lattice::POINTS;
use super::sweep::{Block, Row};
use crate::{Result, memory};

/// Sites in the widest vector. A field has that many to spare at each end of a row.
pub const WIDEST_VECTOR: usize = 16;
/// The rows that a field has to spare, below and above all its spans.
pub const MARGIN: usize = 2;

/// The sites to relax, `width` to a row.
pub struct Sites {
    /// The gap of each site's near triangle.
    pub gaps: Vec<f32>,
    /// For each row, the columns of the wanted sites; then the same one step wider, and so on, to one
    /// step more than there are sweeps.
    pub spans: Vec<Range<i32>>,
    pub width: usize,
    pub height: usize,
}

impl Sites {
    #[inline(always)]
    fn row<S: Simd>(&self, simd: S, row: usize, steps: usize) -> Option<Row<'_, S>> {
        let span = self.spans[steps * self.height..][..self.height].get(row)?;
        if span.is_empty() {
            return None;
        }
        let (lanes, width) = (S::f32s::LEN, self.width);
        let gaps = &self.gaps[(row - 1) * width..][..3 * width];
        let gaps = [&gaps[..width], &gaps[width..2 * width], &gaps[2 * width..]];
        Some(Row {
            simd,
            gaps,
            blocks: span.start as usize / lanes..(span.end as usize).div_ceil(lanes),
        })
    }

    /// Relaxes the wanted sites. `ends` is a ring of rows that each is [written](Row::finish) to
    /// in turn, and `done` is told of each.
    #[inline(always)]
    pub fn relax<S: Simd, const SQUARE: bool>(
        &self,
        simd: S,
        ends: &mut [f32],
        done: &mut dyn FnMut(usize, &[f32]),
    ) -> Result<()> {
        let (sweeps, blocks) = (self.spans.len() / self.height - 2, self.width / S::f32s::LEN);
        let (kept, (block, pulls, triangles)) = (2 * sweeps + 1, Block::zero(simd));
        let mut state = memory::filled(kept * blocks, block)?;
        let mut waiting = memory::filled(sweeps * blocks, pulls)?;
        let mut triangles = memory::filled(3 * sweeps * blocks, triangles)?;
        let run = |index: usize| index * blocks..(index + 1) * blocks;
        for first in 0..self.height + 2 * sweeps {
            let mut slot = first % kept;
            let under = |slot: usize| slot.checked_sub(1).unwrap_or(kept - 1);
            if let Some(sites) = self.row(simd, first, sweeps + 1) {
                sites.start(&mut state[run(slot)]);
            }
            for sweep in 0..sweeps {
                let (row, steps) = (first.wrapping_sub(2 * sweep), sweeps - sweep);
                let ring = |row: usize| run(3 * sweep + row % 3);
                if let Some(sites) = self.row(simd, row, steps) {
                    let rows = state.get_disjoint_mut([run(under(slot)), run(slot)]);
                    let (waiting, triangles) =
                        (&mut waiting[run(sweep)], &mut triangles[ring(row - 1)]);
                    sites.pull::<SQUARE>(rows.expect("they differ"), waiting, triangles);
                }
                slot = under(under(slot));
                if let Some(sites) = self.row(simd, row.wrapping_sub(2), steps) {
                    let pulls = [
                        &triangles[ring(row - 3)],
                        &triangles[ring(row - 2)],
                        &triangles[ring(row - 1)],
                    ];
                    sites.move_centers::<SQUARE>(&mut state[run(slot)], pulls);
                }
            }
            let row = first.wrapping_sub(2 * sweeps);
            // A far triangle can be held by a site that is one step outside its chunk.
            if let Some(sites) = self.row(simd, row, 1) {
                let length = 2 * POINTS * self.width;
                let at = row * length % ends.len();
                sites.finish(&state[run(slot)], &mut ends[at..at + length]);
                done(row, ends);
            }
        }
        Ok(())
    }
}
