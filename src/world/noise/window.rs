//! A rectangle of the landscape, much faster than point by point.
//!
//! The noise interpolates a lattice along X and then along Y. The tiles of a block share most of
//! that work: each lattice value is fetched once, and each lattice row interpolated once.

use fearless_simd::{Level, dispatch};
use glam::DVec2;

use super::octave::cubic;
use super::{Noise, Octave, height_of};
use crate::world::{JOB_TILES, WorldMap};
use crate::{Result, memory, threads};

/// A block is this many tiles across and down, so that its sums stay in the cache.
const COLUMNS: usize = 256;
const ROWS: usize = 128;

impl Noise {
    /// The part of the endless map whose top left tile is `[x, y]`, with heights.
    pub fn window(&self, [x, y]: [i64; 2], width: u32, height: u32) -> Result<WorldMap> {
        let count = WorldMap::tile_count(width, height)?;
        let (columns, rows) = (width as usize, height as usize);
        let first = DVec2::new(x as f64 + 0.5, -(y as f64) - 0.5);
        self.check_reach(first)?;
        self.check_reach(tile_center(first, columns - 1, rows - 1))?;

        let (mut tiles, mut heights) = (memory::zeroed(count)?, memory::zeroed(count)?);
        let band = (JOB_TILES / 8 / columns).max(ROWS).min(rows);
        let bands = tiles.chunks_mut(band * columns).zip(heights.chunks_mut(band * columns));
        let level = Level::new();
        threads::for_each_with(
            bands.enumerate(),
            || memory::zeroed(columns.min(COLUMNS) * rows.min(ROWS)),
            |sums, (index, (tiles, heights))| {
                let first = tile_center(first, 0, index * band);
                dispatch!(level, _ => self.fill_band(first, columns, sums, tiles, heights));
                Ok(())
            },
        )?;
        Ok(WorldMap { width, height, tiles, heights: Some(heights) })
    }

    /// Fills whole rows of `width` tiles, the first of which has its center at `first`.
    #[inline(always)]
    fn fill_band(
        &self,
        first: DVec2,
        width: usize,
        sums: &mut [f32],
        tiles: &mut [u8],
        heights: &mut [f32],
    ) {
        let height = tiles.len() / width;
        for top in (0..height).step_by(ROWS) {
            for left in (0..width).step_by(COLUMNS) {
                let (columns, rows) = (COLUMNS.min(width - left), ROWS.min(height - top));
                let (sums, first) = (&mut sums[..columns * rows], tile_center(first, left, top));
                sums.fill(0.0);
                for octave in &self.octaves {
                    add_octave(octave, first, columns, sums);
                }
                for (row, sums) in sums.chunks_exact(columns).enumerate() {
                    let start = (top + row) * width + left;
                    let (tiles, heights) = (&mut tiles[start..], &mut heights[start..]);
                    let first = tile_center(first, 0, row);
                    self.finish_row(first, sums, &mut tiles[..columns], &mut heights[..columns]);
                }
            }
        }
    }

    #[inline(always)]
    fn finish_row(&self, first: DVec2, sums: &[f32], tiles: &mut [u8], heights: &mut [f32]) {
        for (height, &sum) in heights.iter_mut().zip(sums) {
            *height = height_of(sum);
        }
        if let Some(island) = self.options.island {
            for (height, column) in heights.iter_mut().zip(0i32..) {
                *height =
                    island.shape(*height, first + DVec2::new(column.into(), 0.0), self.period);
            }
        }
        for (tile, &height) in tiles.iter_mut().zip(&*heights) {
            *tile = self.tile_of(height);
        }
    }
}

/// The center of the tile so many columns and rows on from `first`. Within reach it is exact.
#[inline(always)]
fn tile_center(first: DVec2, column: usize, row: usize) -> DVec2 {
    first + DVec2::new(column as f64, -(row as f64))
}

/// Adds an octave to the sums of a block.
#[inline(always)]
fn add_octave(octave: &Octave, first: DVec2, columns: usize, sums: &mut [f32]) {
    let (mut spans, mut fractions) = ([0; COLUMNS], [0.0; COLUMNS]);
    for ((span, fraction), column) in spans[..columns].iter_mut().zip(&mut fractions).zip(0i32..) {
        (*span, *fraction) = octave.split(0, first.x + f64::from(column));
    }
    let (least, greatest) =
        spans[..columns].iter().fold((i32::MAX, 0), |(min, max), &at| (min.min(at), max.max(at)));
    let mut values = [0.0; 2 * COLUMNS + 8];
    // So fine a lattice has more points than the tiles would look at. So may one that comes round.
    let values = values.get_mut(..(greatest - least) as usize + 4);
    let Some(values) = values.filter(|_| octave.feature_size() >= 0.5) else {
        for (index, sum) in sums.iter_mut().enumerate() {
            *sum += octave.at(tile_center(first, index % columns, index / columns));
        }
        return;
    };

    // The four lattice rows round a row of tiles, interpolated along X. Row `y` is in slot `y % 4`.
    let (mut lines, mut held) = ([[0.0; COLUMNS]; 4], [-1; 4]);
    let mut near = [[0.0; 4]; COLUMNS];
    for (row, sums) in sums.chunks_exact_mut(columns).enumerate() {
        let (span, fraction) = octave.split(1, tile_center(first, 0, row).y);
        let slot = |y: i32| y as usize % 4;
        for y in span - 1..span + 3 {
            if std::mem::replace(&mut held[slot(y)], y) != y {
                for (value, x) in values.iter_mut().zip(least - 1..) {
                    *value = octave.lattice_value(x, y);
                }
                for (near, &span) in near.iter_mut().zip(&spans[..columns]) {
                    near.copy_from_slice(&values[(span - least) as usize..][..4]);
                }
                for column in 0..columns {
                    lines[slot(y)][column] = cubic(near[column], fractions[column]);
                }
            }
        }
        let [a, b, c, d] = [-1, 0, 1, 2].map(|step| &lines[slot(span + step)][..columns]);
        for column in 0..columns {
            sums[column] +=
                octave.between_rows([a[column], b[column], c[column], d[column]], fraction);
        }
    }
}
