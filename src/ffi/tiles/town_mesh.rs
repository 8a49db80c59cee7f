//! Drawing blocks.

use bytemuck::cast;

use crate::Chunk;
use crate::chunks::Fetch;
use crate::ffi::*;
use crate::tiles::LayeredCell;

/// The chunks that have something to draw, in rising order. It writes at most `capacity` of them to
/// `chunks`, and how many there are to `*count`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_blocks_chunks(
    blocks: *const qd_blocks,
    chunks: *mut qd_chunk,
    capacity: usize,
    count: *mut usize,
) -> qd_status {
    guard(|| unsafe {
        give(borrow(blocks, "blocks")?.blocks.chunks().map(cast), chunks, capacity, count)
    })
}

/// The states of the eight corners of each of `count` layered quads, for `qd_classify_corners`.
/// `corners` has room for `count`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_blocks_corners(
    blocks: *const qd_blocks,
    cells: *const qd_layered_cell,
    count: usize,
    corners: *mut u8,
) -> qd_status {
    guard(|| unsafe {
        let blocks = &borrow(blocks, "blocks")?.blocks;
        let cells: &[LayeredCell] = slice(cells.cast(), count, "cells")?;
        let chunk_of = |at: usize| Ok(cells[at].cell.chunk);
        fill_found(corners, count, "corners", |found| {
            blocks.ground().by_chunk(count, chunk_of, Fetch::Chunks, &mut |_, patch, items| {
                for &at in items {
                    let LayeredCell { cell, level } = cells[at as usize];
                    found[at as usize] = blocks.corners_in(patch, patch.cell(cell)?, level)?;
                }
                Ok(())
            })
        })
    })
}

/// The tiles of all blocks as one mesh, with normals and colors. It is counted from the center of
/// the chunk (`origin_q`, `origin_r`). Free `*out` with `qd_mesh_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_blocks_mesh(
    blocks: *const qd_blocks,
    tiles: *const qd_tiles,
    origin_q: i32,
    origin_r: i32,
    out: *mut *mut qd_mesh,
) -> qd_status {
    unsafe {
        produce(out, || {
            let (blocks, tiles) = (&borrow(blocks, "blocks")?.blocks, &borrow(tiles, "tiles")?.0);
            blocks.mesh(tiles, Chunk::new(origin_q, origin_r)).map(qd_mesh::from)
        })
    }
}

/// As `qd_blocks_mesh`, for the cells of the chunk (`q`, `r`). With nothing to draw there, the mesh
/// is empty. With the chunk itself as the origin, it stays valid when the world's origin moves.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_blocks_mesh_chunk(
    blocks: *const qd_blocks,
    tiles: *const qd_tiles,
    q: i32,
    r: i32,
    origin_q: i32,
    origin_r: i32,
    out: *mut *mut qd_mesh,
) -> qd_status {
    unsafe {
        produce(out, || {
            let (blocks, tiles) = (&borrow(blocks, "blocks")?.blocks, &borrow(tiles, "tiles")?.0);
            blocks
                .mesh_chunk(tiles, Chunk::new(q, r), Chunk::new(origin_q, origin_r))
                .map(qd_mesh::from)
        })
    }
}

/// As `qd_blocks_mesh`, for `count` layered cells, such as those that a change lent.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_blocks_mesh_cells(
    blocks: *const qd_blocks,
    tiles: *const qd_tiles,
    cells: *const qd_layered_cell,
    count: usize,
    origin_q: i32,
    origin_r: i32,
    out: *mut *mut qd_mesh,
) -> qd_status {
    unsafe {
        produce(out, || {
            let (blocks, tiles) = (&borrow(blocks, "blocks")?.blocks, &borrow(tiles, "tiles")?.0);
            let cells = slice(cells.cast(), count, "cells")?;
            blocks.mesh_cells(tiles, cells, Chunk::new(origin_q, origin_r)).map(qd_mesh::from)
        })
    }
}
