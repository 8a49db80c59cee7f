//! The generators on any grid, by id.

use super::caves::to_caves;
use crate::ffi::*;
use crate::world::{Noise, RandomTiles, WorldGenerator};

/// Each cell is 0 or 1, evenly.
pub const QD_GENERATOR_RANDOM: u32 = 0;
/// Each cell has a `QD_NOISE_` value.
pub const QD_GENERATOR_NOISE: u32 = 1;
/// Each cell has a `QD_CAVES_` value.
pub const QD_GENERATOR_CAVES: u32 = 2;

/// Writes the tile value that a `QD_GENERATOR_` constant gives each of `count` cells. A cell gets the
/// same whatever is asked for with it, so there are no seams. Only that generator's options are read,
/// and NULL is the defaults. On a grid of many chunks, caves cannot be `connected`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_grid_generate(
    grid: *const qd_grid,
    generator: u32,
    seed: u64,
    noise: *const qd_noise_options,
    caves: *const qd_caves_options,
    cells: *const qd_cell,
    count: usize,
    tiles: *mut u8,
) -> qd_status {
    guard(|| unsafe {
        let (grid, cells) = (&borrow(grid, "grid")?.0, slice(cells.cast(), count, "cells")?);
        let tiles = slice_mut(tiles, count, "tiles")?;
        crate::check::index("generator", generator, 3)?;
        tiles.copy_from_slice(&match generator {
            QD_GENERATOR_RANDOM => RandomTiles::new(seed).generate_for(grid, cells),
            QD_GENERATOR_NOISE => {
                Noise::with_options(seed, to_noise_options(noise)?)?.generate_for(grid, cells)
            }
            _ => to_caves(seed, caves)?.generate_for(grid, cells),
        }?);
        Ok(())
    })
}
