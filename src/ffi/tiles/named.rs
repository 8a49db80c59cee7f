//! Tiles by name, and lists of placed tiles.

use std::ffi::c_char;

use bytemuck::{Zeroable, cast};

use crate::ffi::*;
use crate::tiles::PlacedTile;
use crate::{Axes, Chunk, memory};

/// One tile in its place.
#[derive(Debug, Clone, Copy, Default, PartialEq, Zeroable)]
#[repr(C)]
pub struct qd_placed_tile {
    /// The cell that draws it, which may draw several.
    pub cell: qd_layered_cell,
    /// Its number for `qd_tiles_name`, or `QD_NONE` for the plate of a flat kind that has no tile.
    pub tile: u32,
    /// From 0 to 3, as in `qd_tile`. `corners` and `paints` are turned already.
    pub rotation: u32,
    /// 1 if it is mirrored, so that its faces need rewinding.
    pub mirrored: u32,
    /// Where the corners of the tile's own cube go, as xyz: 0 to 3 at its bottom, and 4 to 7 over them.
    pub corners: [f32; 24],
    /// The wall colors at its own corners 0 to 3, as in `qd_paint`.
    pub walls: [u8; 16],
    /// The roof colors there.
    pub roofs: [u8; 16],
}

/// Adds a copy of any tile, as its name describes it: `1100_1000_level2_balcony`. docs/tiles.md gives
/// the words. A name that is taken gets a number.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_tiles_add_named(
    tiles: *mut qd_tiles,
    tile_name: *const c_char,
    mesh: *const qd_mesh,
) -> qd_status {
    guard(|| unsafe {
        let name = string(tile_name, "tile_name")?;
        borrow_mut(tiles, "tiles")?.0.add_named(name, &borrow(mesh, "mesh")?.0)
    })
}

/// The number of tiles in a set; 0 for NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_tiles_count(tiles: *const qd_tiles) -> usize {
    unsafe { tiles.as_ref() }.map_or(0, |tiles| tiles.0.named().len())
}

/// The name of a tile in UTF-8. Tiles count from 0 as they were added. Free `*out` with `qd_bytes_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_tiles_name(
    tiles: *const qd_tiles,
    tile: u32,
    out: *mut *mut qd_bytes,
) -> qd_status {
    unsafe {
        produce(out, || {
            memory::copy(borrow(tiles, "tiles")?.0.get(tile)?.0.as_str().as_bytes()).map(qd_bytes)
        })
    }
}

/// A copy of a tile's mesh, in the unit cube. Free `*out` with `qd_mesh_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_tiles_mesh(
    tiles: *const qd_tiles,
    tile: u32,
    out: *mut *mut qd_mesh,
) -> qd_status {
    unsafe {
        produce(out, || borrow(tiles, "tiles")?.0.get(tile)?.1.try_clone().map(qd_mesh::from))
    }
}

fn convert(
    axes: Axes,
    PlacedTile { cell, tile, turn, corners, paints }: PlacedTile,
) -> qd_placed_tile {
    qd_placed_tile {
        cell: cast(cell),
        tile,
        rotation: turn.rotation.into(),
        mirrored: turn.mirrored.into(),
        corners: cast(corners.map(|corner| axes.from_core::<f32, _>(corner))),
        walls: cast(paints.map(|paint| paint.wall)),
        roofs: cast(paints.map(|paint| paint.roof)),
    }
}

/// The tiles that `qd_blocks_mesh_chunk` joins, for a game that bends them in a shader or spawns
/// objects on them. It writes at most `capacity` of them to `placed`, and how many there are to `*count`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_blocks_placed_chunk(
    blocks: *const qd_blocks,
    tiles: *const qd_tiles,
    q: i32,
    r: i32,
    axes: qd_axes,
    origin_q: i32,
    origin_r: i32,
    placed: *mut qd_placed_tile,
    capacity: usize,
    count: *mut usize,
) -> qd_status {
    guard(|| unsafe {
        let (blocks, tiles) = (&borrow(blocks, "blocks")?.blocks, &borrow(tiles, "tiles")?.0);
        let (axes, origin) = (to_axes(axes)?, Chunk::new(origin_q, origin_r));
        let list = blocks.placed_chunk(tiles, Chunk::new(q, r), origin)?;
        give(list.into_iter().map(|it| convert(axes, it)), placed, capacity, count)
    })
}

/// As `qd_blocks_placed_chunk`, for `cell_count` layered cells, such as those that a change lent.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_blocks_placed_cells(
    blocks: *const qd_blocks,
    tiles: *const qd_tiles,
    cells: *const qd_layered_cell,
    cell_count: usize,
    axes: qd_axes,
    origin_q: i32,
    origin_r: i32,
    placed: *mut qd_placed_tile,
    capacity: usize,
    count: *mut usize,
) -> qd_status {
    guard(|| unsafe {
        let (blocks, tiles) = (&borrow(blocks, "blocks")?.blocks, &borrow(tiles, "tiles")?.0);
        let (axes, origin) = (to_axes(axes)?, Chunk::new(origin_q, origin_r));
        let list = blocks.placed_cells(tiles, slice(cells.cast(), cell_count, "cells")?, origin)?;
        give(list.into_iter().map(|it| convert(axes, it)), placed, capacity, count)
    })
}
