//! The built-in tiles, the town grower and the sea. A library built without the feature `town` lacks
//! these.

use super::*;
use crate::Chunk;
use crate::tiles::TileSet;

/// Makes the built-in set: quays, houses, walls, roads, fields and gardens, for layers about as high
/// as a cell is wide. Free `*out` with `qd_tiles_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_tiles_built_in(out: *mut *mut qd_tiles) -> qd_status {
    unsafe { produce(out, || TileSet::built_in().map(qd_tiles)) }
}

/// Grows an island town of at most `layers` layers on the chunks within `radius` of (`q`, `r`). On a
/// grid of one chunk it covers that, and those three are ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_blocks_grow_town(
    blocks: *mut qd_blocks,
    seed: u64,
    layers: u32,
    q: i32,
    r: i32,
    radius: u32,
) -> qd_status {
    guard(|| unsafe {
        borrow_mut(blocks, "blocks")?.blocks.grow_town(seed, layers, Chunk::new(q, r), radius)
    })
}

/// Adds walls with gates, fields, roads and arches to the town on the same chunks. It changes no block
/// that is there.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_blocks_furnish_town(
    blocks: *mut qd_blocks,
    seed: u64,
    q: i32,
    r: i32,
    radius: u32,
) -> qd_status {
    guard(|| unsafe {
        borrow_mut(blocks, "blocks")?.blocks.furnish_town(seed, Chunk::new(q, r), radius)
    })
}

/// As `qd_blocks_mesh`, with a slab of water that covers the chunks that have blocks, or the whole
/// of a grid of one chunk. It is counted from chunk (0, 0).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_blocks_mesh_with_sea(
    blocks: *const qd_blocks,
    tiles: *const qd_tiles,
    out: *mut *mut qd_mesh,
) -> qd_status {
    unsafe {
        produce(out, || {
            let (blocks, tiles) = (&borrow(blocks, "blocks")?.blocks, &borrow(tiles, "tiles")?.0);
            blocks.mesh_with_sea(tiles).map(qd_mesh::from)
        })
    }
}
