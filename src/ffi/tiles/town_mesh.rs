//! Drawing blocks.

use bytemuck::cast;

use crate::ffi::*;
use crate::tiles::LayeredCell;
use crate::{Chunk, Id, memory};

fn to_cell(cell: &qd_layered_cell) -> LayeredCell<Id> {
    LayeredCell { cell: cast(cell.cell), level: cell.level }
}

/// The chunks that have something to draw, in rising order; a mesh is the one chunk (0, 0). It
/// writes at most `capacity` of them to `chunks`, and how many there are to `*count`.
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
        let (blocks, cells) = (&borrow(blocks, "blocks")?.blocks, slice(cells, count, "cells")?);
        let (corners, mut found) =
            (slice_mut(corners, count, "corners")?, memory::with_capacity(count)?);
        for cell in cells {
            found.push(blocks.corners(to_cell(cell))?);
        }
        corners.copy_from_slice(&found);
        Ok(())
    })
}

/// The tiles of the whole town as one mesh, with normals and colors. On the infinite grid it is
/// counted from the center of the chunk (`origin_q`, `origin_r`). Free `*out` with `qd_mesh_free`.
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
            let cells = memory::collect(slice(cells, count, "cells")?.iter().map(to_cell))?;
            blocks.mesh_cells(tiles, &cells, Chunk::new(origin_q, origin_r)).map(qd_mesh::from)
        })
    }
}

/// As `qd_blocks_mesh`, with a slab of water that covers the ground, which must be a mesh.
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
