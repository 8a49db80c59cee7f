//! The organic grid, and meshes of it.

mod by_id;
mod custom;
mod stream;

use std::sync::Arc;

pub use {by_id::*, custom::*, stream::*};

use super::*;
use crate::grid::{OrganicGrid, OrganicOptions, Region, Stage, organic_hexagon};
use crate::{Chunk, Result};

/// A hexagon of equilateral triangles.
pub const QD_STAGE_TRIANGLES: u32 = 0;
/// Rhombi, and the triangles left single.
pub const QD_STAGE_PAIRED: u32 = 1;
/// Each of those split into quads.
pub const QD_STAGE_QUADS: u32 = 2;
/// The quads evened out.
pub const QD_STAGE_RELAXED: u32 = 3;

/// The endless organic grid: hexagonal chunks of quads, with no seams between them. Free it with
/// `qd_organic_free`.
// Shared, so that a handle made from a grid outlives the grid's own.
pub struct qd_organic(pub(crate) Arc<OrganicGrid>);

/// How an organic grid is made. Ids depend on the seed, `side`, `pairing` and `variety` alone.
#[derive(Debug, Clone, Copy, PartialEq)]
#[repr(C)]
pub struct qd_organic_options {
    /// Triangles along each side of a chunk, from 1 to 256: 4.
    pub side: u32,
    /// The length of a triangle's edge, which is about two cells: 0.5.
    pub edge: f32,
    /// A `QD_PAIRING_` constant: balanced.
    pub pairing: u32,
    /// A `QD_RELAXATION_` constant: square.
    pub relaxation: u32,
    /// The number of sweeps, at most 256: `QD_USUAL_ITERATIONS`.
    pub iterations: u32,
    /// The share of chunks, from 0 to 1, that are paired in a pattern: 0.
    pub variety: f32,
    /// The most bytes of chunks that the grid keeps for queries: 64 million.
    pub cache_bytes: u64,
}

unsafe fn to_options(options: *const qd_organic_options) -> Result<OrganicOptions> {
    if options.is_null() {
        return Ok(OrganicOptions::default());
    }
    let options = unsafe { borrow(options, "options") }?;
    Ok(OrganicOptions {
        side: options.side,
        edge: options.edge,
        pairing: to_pairing(options.pairing)?,
        relaxation: to_relaxation(options.relaxation)?,
        iterations: to_iterations(options.iterations),
        variety: options.variety,
        cache_bytes: options.cache_bytes.try_into().unwrap_or(usize::MAX),
    })
}

/// Fills `*out` with the default options of the organic grid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_organic_defaults(out: *mut qd_organic_options) -> qd_status {
    let OrganicOptions { side, edge, pairing, relaxation, iterations, variety, cache_bytes } =
        OrganicOptions::default();
    let options = qd_organic_options {
        side,
        edge,
        pairing: pairing as u32,
        relaxation: relaxation as u32,
        iterations: iterations.unwrap_or(QD_USUAL_ITERATIONS),
        variety,
        cache_bytes: cache_bytes as u64,
    };
    unsafe { answer(out, || Ok(options)) }
}

/// Makes the endless grid of `seed`. NULL `options` are the defaults. No chunk is made until it is
/// asked for.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_organic_new(
    seed: u64,
    options: *const qd_organic_options,
    out: *mut *mut qd_organic,
) -> qd_status {
    unsafe {
        produce(out, || {
            Ok(qd_organic(Arc::new(OrganicGrid::with_options(seed, to_options(options)?)?)))
        })
    }
}

/// Frees a grid. Meshes and other handles made from it stay valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_organic_free(grid: *mut qd_organic) {
    unsafe { release(grid) }
}

unsafe fn mesh_of<'a>(
    grid: *const qd_organic,
    region: impl FnOnce() -> Result<Region<'a>>,
    origin: Chunk,
    out: *mut *mut qd_mesh,
) -> qd_status {
    unsafe { produce(out, || Ok(borrow(grid, "grid")?.0.mesh(region()?, origin)?.into())) }
}

/// The chunks within `radius` steps of chunk (`q`, `r`) as one mesh, with ids and adjacency: radius 0
/// is one chunk, and 1 is seven. Positions count from the center of chunk (`origin_q`, `origin_r`),
/// which must be near enough for `float` to place them. Free `*out` with `qd_mesh_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_organic_region(
    grid: *const qd_organic,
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

/// As `qd_organic_region`, for a rectangle of `columns` by `rows` chunks that has chunk (`q`, `r`) at
/// its least X and Y in the core's axes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_organic_rectangle(
    grid: *const qd_organic,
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

/// As `qd_organic_region`, for any `count` chunks. Their cells come in this order; repeats count once.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_organic_chunks(
    grid: *const qd_organic,
    chunks: *const qd_chunk,
    count: usize,
    origin_q: i32,
    origin_r: i32,
    out: *mut *mut qd_mesh,
) -> qd_status {
    unsafe {
        mesh_of(
            grid,
            || slice(chunks.cast(), count, "chunks").map(Region::Chunks),
            Chunk::new(origin_q, origin_r),
            out,
        )
    }
}

/// One finite hexagon with its border pinned, centered on the origin, at a `QD_STAGE_`. It is paired
/// as chunk (`q`, `r`) of the endless grid is. NULL `options` are the defaults, and here `side` and
/// `iterations` may pass 256. Free `*out` with `qd_mesh_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_organic_hexagon(
    seed: u64,
    options: *const qd_organic_options,
    q: i32,
    r: i32,
    stage: u32,
    out: *mut *mut qd_mesh,
) -> qd_status {
    unsafe {
        produce(out, || {
            let stage = choice(
                stage,
                &[Stage::Triangles, Stage::Paired, Stage::Quads, Stage::Relaxed],
                "stage",
            )?;
            Ok(organic_hexagon(seed, &to_options(options)?, Chunk::new(q, r), stage)?.into())
        })
    }
}

/// The distance between the centers of neighboring chunks; 0 for NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_organic_chunk_width(grid: *const qd_organic) -> f64 {
    unsafe { grid.as_ref() }.map_or(0.0, |grid| grid.0.chunk_width())
}

/// The bytes that the grid's cache counts now, at most `cache_bytes`; 0 for NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_organic_cached_bytes(grid: *const qd_organic) -> usize {
    unsafe { grid.as_ref() }.map_or(0, |grid| grid.0.cached_bytes())
}
