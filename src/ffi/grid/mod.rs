//! The one handle for every kind of grid, and meshes of it.

mod by_id;
mod custom;
mod organic;
mod stream;

use std::sync::Arc;

pub use {by_id::*, custom::*, organic::*, stream::*};

use super::*;
use crate::grid::Region;
use crate::{Chunk, Grid, Result};

/// Any grid: a set of chunks, each a flat mesh that knows its place and its neighbors. It is made by
/// `qd_organic_new`, `qd_tiling_new`, `qd_planet_new`, `qd_mesh_grid` and others. Free it with
/// `qd_grid_free`.
pub struct qd_grid(pub(crate) Grid);

/// Makes a grid of one chunk from a mesh, in constant time. It keeps the mesh as it is now. Its points
/// are the mesh's own, whatever origin chunk a call names, and its ids are those of
/// `qd_mesh_cell_ids` and `qd_mesh_vertex_ids`. Free `*out` with `qd_grid_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_mesh_grid(mesh: *const qd_mesh, out: *mut *mut qd_grid) -> qd_status {
    unsafe { produce(out, || Ok(qd_grid(Arc::clone(&borrow(mesh, "mesh")?.0).into()))) }
}

/// Frees a grid. Meshes and other handles made from it stay valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_grid_free(grid: *mut qd_grid) {
    unsafe { release(grid) }
}

unsafe fn mesh_of<'a>(
    grid: *const qd_grid,
    region: impl FnOnce() -> Result<Region<'a>>,
    origin: Chunk,
    out: *mut *mut qd_mesh,
) -> qd_status {
    unsafe { produce(out, || Ok(borrow(grid, "grid")?.0.mesh(region()?, origin)?.into())) }
}

/// The chunks within `radius` steps of chunk (`q`, `r`) as one mesh, with ids: radius 0 is one
/// chunk, and each more adds those that touch them. Positions count from the center of chunk
/// (`origin_q`, `origin_r`), which must be near enough for `float` to place them. A grid of one chunk
/// gives its whole mesh. Free `*out` with `qd_mesh_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_grid_region(
    grid: *const qd_grid,
    q: i32,
    r: i32,
    radius: u32,
    origin_q: i32,
    origin_r: i32,
    out: *mut *mut qd_mesh,
) -> qd_status {
    let region = Region::Around { center: Chunk::new(q, r), radius };
    unsafe { mesh_of(grid, || Ok(region), Chunk::new(origin_q, origin_r), out) }
}

/// As `qd_grid_region`, for a rectangle of `columns` by `rows` chunks that has chunk (`q`, `r`) at
/// its least X and Y in the core's axes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_grid_rectangle(
    grid: *const qd_grid,
    q: i32,
    r: i32,
    columns: u32,
    rows: u32,
    origin_q: i32,
    origin_r: i32,
    out: *mut *mut qd_mesh,
) -> qd_status {
    let region = Region::Rectangle { first: Chunk::new(q, r), columns, rows };
    unsafe { mesh_of(grid, || Ok(region), Chunk::new(origin_q, origin_r), out) }
}

/// As `qd_grid_region`, for any `count` chunks. Their cells come in this order; repeats count once.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_grid_chunks(
    grid: *const qd_grid,
    chunks: *const qd_chunk,
    count: usize,
    origin_q: i32,
    origin_r: i32,
    out: *mut *mut qd_mesh,
) -> qd_status {
    let region = || unsafe { slice(chunks.cast(), count, "chunks") }.map(Region::Chunks);
    unsafe { mesh_of(grid, region, Chunk::new(origin_q, origin_r), out) }
}

/// The least distance between the centers of two chunks, which is infinite on a grid of one chunk;
/// 0 for NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_grid_chunk_width(grid: *const qd_grid) -> f64 {
    unsafe { grid.as_ref() }.map_or(0.0, |grid| grid.0.chunk_width())
}

/// The bytes that the grid's cache counts now; 0 for NULL. They pass its budget only where that is
/// too small for one query.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_grid_cached_bytes(grid: *const qd_grid) -> usize {
    unsafe { grid.as_ref() }.map_or(0, |grid| grid.0.cached_bytes())
}
