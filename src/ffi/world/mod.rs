//! World maps.

mod by_id;
mod caves;
mod noise;
mod palette;

pub use {by_id::*, caves::*, noise::*, palette::*};

use super::*;
use crate::world::{RandomTiles, WorldGenerator, WorldMap};
use crate::{Result, check, memory};

/// A value for each tile of a rectangle, and perhaps a height. Free it with `qd_world_free`.
pub struct qd_world(pub(crate) WorldMap);

/// Makes a map from a copy of `width * height` tiles, row after row from the top, and of as many
/// heights from 0 to 1, unless `heights` is NULL. This is how a generator of one's own gets pictures
/// and cave steps.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_world_new(
    width: u32,
    height: u32,
    tiles: *const u8,
    heights: *const f32,
    out: *mut *mut qd_world,
) -> qd_status {
    unsafe {
        produce(out, || {
            let count = WorldMap::tile_count(width, height)?;
            let mut map =
                WorldMap::new(width, height, memory::copy(slice(tiles, count, "tiles")?)?)?;
            if !heights.is_null() {
                map = map.with_heights(memory::copy(slice(heights, count, "heights")?)?)?;
            }
            Ok(qd_world(map))
        })
    }
}

/// Makes a map whose tiles are each 0 or 1, evenly.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_world_random(
    seed: u64,
    width: u32,
    height: u32,
    out: *mut *mut qd_world,
) -> qd_status {
    unsafe { produce(out, || RandomTiles::new(seed).generate(width, height).map(qd_world)) }
}

/// Writes 0 or 1, evenly, for each of the `count` cells of a mesh.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_world_random_on(
    seed: u64,
    mesh: *const qd_mesh,
    tiles: *mut u8,
    count: usize,
) -> qd_status {
    guard(|| unsafe { generate_on(&RandomTiles::new(seed), mesh, tiles, count) })
}

unsafe fn generate_on(
    generator: &dyn WorldGenerator,
    mesh: *const qd_mesh,
    tiles: *mut u8,
    count: usize,
) -> Result<()> {
    let mesh = &unsafe { borrow(mesh, "mesh") }?.0;
    check::one_each("tiles", count, "cell", mesh.cell_count())?;
    unsafe { slice_mut(tiles, count, "tiles") }?.copy_from_slice(&generator.generate_on(mesh)?);
    Ok(())
}

/// Tiles across; 0 for NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_world_width(world: *const qd_world) -> u32 {
    unsafe { world.as_ref() }.map_or(0, |world| world.0.width())
}

/// Tiles down; 0 for NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_world_height(world: *const qd_world) -> u32 {
    unsafe { world.as_ref() }.map_or(0, |world| world.0.height())
}

/// The `width * height` tiles, row after row from the top, borrowed; NULL for NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_world_tiles(world: *const qd_world) -> *const u8 {
    unsafe { world.as_ref() }.map_or(std::ptr::null(), |world| world.0.tiles().as_ptr())
}

/// The height of each tile, from 0 to 1, borrowed; NULL if the map has none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_world_heights(world: *const qd_world) -> *const f32 {
    let heights = unsafe { world.as_ref() }.and_then(|world| world.0.heights());
    heights.map_or(std::ptr::null(), <[f32]>::as_ptr)
}

/// Frees a map.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_world_free(world: *mut qd_world) {
    unsafe { release(world) }
}
