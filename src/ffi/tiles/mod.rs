//! Tile classes, tile sets and fitting.

mod blocks;
mod named;
mod ray;
mod town_mesh;

pub use {blocks::*, named::*, ray::*, town_mesh::*};

use super::*;
use crate::tiles::{self, Fitting, LayeredTile, TileSet, Turn};
use crate::{Chunk, Grid, Result, check, limits, memory};

/// The class of a quad with no filled corner.
pub const QD_TILE_EMPTY: u32 = 0;
/// The class of a quad with one, modeled as corner 0.
pub const QD_TILE_CORNER: u32 = 1;
/// The class of a quad with two on an edge, modeled as corners 0 and 1.
pub const QD_TILE_EDGE: u32 = 2;
/// The class of a quad with two opposite, modeled as corners 0 and 2.
pub const QD_TILE_DIAGONAL: u32 = 3;
/// The class of a quad with three, modeled as corners 0, 1 and 2.
pub const QD_TILE_NOTCH: u32 = 4;
/// The class of a quad with all four.
pub const QD_TILE_FULL: u32 = 5;

/// Which tile draws some corner states, and how it lies.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[repr(C)]
pub struct qd_tile {
    /// The tile's class: below 70, or below 55 with mirroring. For a quad it is a `QD_TILE_` constant.
    pub shape: u8,
    /// The states to model it with.
    pub corners: u8,
    /// Quarter turns counter-clockwise from above: the tile's corner 0 lands on this corner of the cell.
    pub rotation: u8,
    /// 1 if the tile's corners 1 and 3 are swapped before it is rotated.
    pub mirrored: u8,
}

/// One tile in one quad.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
#[repr(C)]
pub struct qd_fitting {
    /// The cell.
    pub cell: qd_cell,
    /// Which of the tiles.
    pub tile: u32,
    /// From 0 to 3, as in `qd_tile`.
    pub rotation: u32,
    /// 0 or 1, as in `qd_tile`.
    pub mirrored: u32,
    /// The height above the cell that the tile's height 0 goes to.
    pub bottom: f32,
    /// The height that its height 1 goes to.
    pub top: f32,
}

/// The tile for each of `count` corner states. Bits 0 to 3 are a quad's corners, or a layered cell's
/// lower ones, and bits 4 to 7 its upper ones. If `mirror` is 1, a tile also stands for its mirror
/// image. `tiles` has room for `count`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_classify_corners(
    corners: *const u8,
    count: usize,
    mirror: u32,
    tiles: *mut qd_tile,
) -> qd_status {
    guard(|| unsafe {
        let (corners, mirror) = (slice(corners, count, "corners")?, flag(mirror, "mirror")?);
        for (tile, &corners) in slice_mut(tiles, count, "tiles")?.iter_mut().zip(corners) {
            let LayeredTile { class, corners, turn: Turn { rotation, mirrored } } =
                LayeredTile::of(corners, mirror);
            *tile = qd_tile { shape: class, corners, rotation, mirrored: mirrored.into() };
        }
        Ok(())
    })
}

unsafe fn fit(
    ground: &Grid,
    (tiles, tile_count): (*const *const qd_mesh, usize),
    (fittings, count): (*const qd_fitting, usize),
    origin: Chunk,
) -> Result<qd_mesh> {
    let mut meshes = memory::with_capacity(check::count("tiles", tile_count, limits::MAX_TILES)?)?;
    for &tile in unsafe { slice(tiles, tile_count, "tiles") }? {
        meshes.push(&*unsafe { borrow(tile, "a tile") }?.0);
    }
    let given = unsafe { slice(fittings, count, "fittings") }?;
    let mut fittings = memory::with_capacity(count)?;
    for &qd_fitting { cell, tile, rotation, mirrored, bottom, top } in given {
        let turn = Turn {
            rotation: choice(rotation, &[0, 1, 2, 3], "rotation")?,
            mirrored: flag(mirrored, "mirrored")?,
        };
        fittings.push(Fitting { cell: bytemuck::cast(cell), tile, turn, bottom, top });
    }
    tiles::fit(ground, &meshes, &fittings, origin).map(qd_mesh::from)
}

/// Stretches tiles over quads, as `count` fittings say, and joins them into one mesh with normals.
/// Each of the `tile_count` tiles is modeled over the unit square of the core's axes, with its
/// corners 0 to 3 at (0, 0), (1, 0), (1, 1) and (0, 1); `qd_mesh_new_in` converts from an
/// engine's axes. A tile without normals gets flat faces. The mesh is counted from the center of the
/// chunk (`origin_q`, `origin_r`). Free `*out` with `qd_mesh_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_grid_fit_tiles(
    grid: *const qd_grid,
    tiles: *const *const qd_mesh,
    tile_count: usize,
    fittings: *const qd_fitting,
    count: usize,
    origin_q: i32,
    origin_r: i32,
    out: *mut *mut qd_mesh,
) -> qd_status {
    let origin = Chunk::new(origin_q, origin_r);
    unsafe {
        produce(out, || {
            fit(&borrow(grid, "grid")?.0, (tiles, tile_count), (fittings, count), origin)
        })
    }
}

/// The tiles that draw blocks. Free it with `qd_tiles_free`.
pub struct qd_tiles(pub(crate) TileSet);

/// Makes a set with no tiles. Free `*out` with `qd_tiles_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_tiles_new(out: *mut *mut qd_tiles) -> qd_status {
    unsafe { produce(out, || Ok(qd_tiles(TileSet::new()))) }
}

/// Adds a copy of a tile that is modeled in the unit cube with the states `corners`, from 1 to 255.
/// It is rotated and mirrored as needed. It serves only `level`, or any if that is `QD_NONE`.
/// Several tiles for the same states are variants.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_tiles_add(
    tiles: *mut qd_tiles,
    corners: u32,
    level: u32,
    mesh: *const qd_mesh,
) -> qd_status {
    guard(|| unsafe {
        check::index("the corner state", corners, 256)?;
        let level = Some(level).filter(|&level| level != QD_NONE);
        borrow_mut(tiles, "tiles")?.0.add(corners as u8, level, &borrow(mesh, "mesh")?.0)
    })
}

/// Frees a tile set.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_tiles_free(tiles: *mut qd_tiles) {
    unsafe { release(tiles) }
}
