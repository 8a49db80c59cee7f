//! The organic grid.

use crate::ffi::*;
use crate::grid::{OrganicGrid, OrganicOptions, Stage, organic_hexagon};
use crate::{Chunk, Result};

/// A hexagon of equilateral triangles.
pub const QD_STAGE_TRIANGLES: u32 = 0;
/// Rhombi, and the triangles left single.
pub const QD_STAGE_PAIRED: u32 = 1;
/// Each of those split into quads.
pub const QD_STAGE_QUADS: u32 = 2;
/// The quads evened out.
pub const QD_STAGE_RELAXED: u32 = 3;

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
    /// How far above or below 0 a user's own chunks may reach, in edges: 128.
    pub relief: f32,
    /// Always 0: it aligns the next field.
    pub padding: u32,
    /// The most bytes of chunks that the grid keeps for queries: 64 million.
    pub cache_bytes: u64,
}

pub(crate) unsafe fn to_organic_options(
    options: *const qd_organic_options,
) -> Result<OrganicOptions> {
    let Some(options) = unsafe { optional(options, "options") }? else {
        return Ok(OrganicOptions::default());
    };
    Ok(OrganicOptions {
        side: options.side,
        edge: options.edge,
        pairing: to_pairing(options.pairing)?,
        relaxation: to_relaxation(options.relaxation)?,
        iterations: to_iterations(options.iterations),
        variety: options.variety,
        relief: options.relief,
        cache_bytes: options.cache_bytes.try_into().unwrap_or(usize::MAX),
    })
}

/// Fills `*out` with the default options of the organic grid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_organic_defaults(out: *mut qd_organic_options) -> qd_status {
    let usual = OrganicOptions::default();
    let options = qd_organic_options {
        side: usual.side,
        edge: usual.edge,
        pairing: usual.pairing as u32,
        relaxation: usual.relaxation as u32,
        iterations: usual.iterations.unwrap_or(QD_USUAL_ITERATIONS),
        variety: usual.variety,
        relief: usual.relief,
        padding: 0,
        cache_bytes: usual.cache_bytes as u64,
    };
    unsafe { answer(out, || Ok(options)) }
}

/// Makes the endless organic grid of `seed`: hexagonal chunks of quads, with no seams between them.
/// NULL `options` are the defaults. No chunk is made until it is asked for. Free `*out` with
/// `qd_grid_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_organic_new(
    seed: u64,
    options: *const qd_organic_options,
    out: *mut *mut qd_grid,
) -> qd_status {
    unsafe {
        produce(out, || {
            Ok(qd_grid(OrganicGrid::with_options(seed, to_organic_options(options)?)?.into()))
        })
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
            let stages = [Stage::Triangles, Stage::Paired, Stage::Quads, Stage::Relaxed];
            let stage = choice(stage, &stages, "stage")?;
            Ok(organic_hexagon(seed, &to_organic_options(options)?, Chunk::new(q, r), stage)?
                .into())
        })
    }
}
