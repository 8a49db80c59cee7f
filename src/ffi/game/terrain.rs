//! Heights on any grid.

use std::ffi::c_void;
use std::ptr::null;

use glam::DVec3;

use crate::ffi::*;
use crate::terrain::Terrain;
use crate::{Color, Result, memory};

/// Noise that has water gets a sea at height 0, and any other terrain gets none.
pub const QD_SEA_USUAL: u32 = 0;
/// There is no sea.
pub const QD_SEA_NONE: u32 = 1;
/// The sea stands at `sea_level`.
pub const QD_SEA_AT_LEVEL: u32 = 2;

/// The sea and the look of a terrain.
#[derive(Debug, Clone, Copy, PartialEq)]
#[repr(C)]
pub struct qd_terrain_options {
    /// A `QD_SEA_` constant: `QD_SEA_USUAL`. Meshes and rays show the sea's surface in place of the
    /// ground below, and to paths it is a wall.
    pub sea: u32,
    /// Its height, for `QD_SEA_AT_LEVEL`: 0.
    pub sea_level: f32,
    /// The distance over which UVs repeat: 1.
    pub texture_size: f32,
    /// Rising heights. The ground has a color at each, and blends between them.
    pub color_heights: *const f32,
    /// Four bytes of RGBA for each of those.
    pub colors: *const u8,
    /// How many there are: 0, with which noise has colors of its own and other terrain none.
    pub color_count: usize,
}

/// Fills `*out` with the default options of a terrain.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_terrain_defaults(out: *mut qd_terrain_options) -> qd_status {
    let options = qd_terrain_options {
        sea: QD_SEA_USUAL,
        sea_level: 0.0,
        texture_size: 1.0,
        color_heights: null(),
        colors: null(),
        color_count: 0,
    };
    unsafe { answer(out, || Ok(options)) }
}

unsafe fn lift(
    grid: *const qd_grid,
    mut terrain: Terrain,
    options: *const qd_terrain_options,
) -> Result<qd_grid> {
    unsafe {
        if let Some(options) = optional(options, "options")? {
            let sea = choice(options.sea, &[terrain.sea(), None, Some(options.sea_level)], "sea")?;
            terrain = terrain.with_sea(sea)?.with_texture_size(options.texture_size)?;
            let heights = slice(options.color_heights, options.color_count, "color_heights")?;
            let colors = slice(options.colors.cast::<Color>(), options.color_count, "colors")?;
            if !colors.is_empty() {
                let stops = heights.iter().copied().zip(colors.iter().copied());
                terrain = terrain.with_colors(&memory::collect(stops)?)?;
            }
        }
        borrow(grid, "grid")?.0.with_terrain(terrain).map(qd_grid)
    }
}

/// Makes a grid with the same ids whose vertices are lifted by noise, with `height` between its lowest
/// and its highest ground. The shore begins at 0. Its meshes have normals, UVs and colors. NULL
/// `noise` and `options` are the defaults. Free `*out` with `qd_grid_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_grid_with_noise(
    grid: *const qd_grid,
    seed: u64,
    noise: *const qd_noise_options,
    height: f32,
    options: *const qd_terrain_options,
    out: *mut *mut qd_grid,
) -> qd_status {
    unsafe {
        produce(out, || {
            lift(grid, Terrain::noise(seed, to_noise_options(noise)?, height)?, options)
        })
    }
}

/// Writes a height for each of `count` absolute xyz points and returns `QD_OK`; any other status fails
/// the call that needed them. It must give a point the same height each time, and may be called from
/// several threads at once. It may not throw, nor use the grid that calls it.
pub type qd_heights_fn = Option<
    unsafe extern "C" fn(
        user: *mut c_void,
        points: *const f64,
        count: usize,
        heights: *mut f32,
    ) -> qd_status,
>;

/// As `qd_grid_with_noise`, with the heights of a function, which lie from `least` to `greatest`. A NULL
/// one is level ground, to be sculpted. `release` is as for `qd_organic_with_chunks`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_grid_with_heights(
    grid: *const qd_grid,
    axes: qd_axes,
    least: f32,
    greatest: f32,
    sample: qd_heights_fn,
    release: qd_release_fn,
    user: *mut c_void,
    options: *const qd_terrain_options,
    out: *mut *mut qd_grid,
) -> qd_status {
    let make = |user: std::sync::Arc<User>| {
        let axes = to_axes(axes)?;
        let terrain = sample.map_or(Ok(Terrain::level()), |sample| {
            Terrain::from_fn([least, greatest], move |points, heights| {
                let points: Vec<DVec3> =
                    memory::collect(points.iter().map(|&at| axes.from_core(at)))?;
                let (points, count) = (points.as_ptr().cast(), points.len());
                called("height", unsafe {
                    sample(user.pointer, points, count, heights.as_mut_ptr())
                })
            })
        });
        unsafe { lift(grid, terrain?, options) }
    };
    unsafe { produce(out, || User::share(user, release, make)) }
}

/// Writes the height of the ground at each of `count` vertices. Under the sea it is that of the bed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_grid_vertex_heights(
    grid: *const qd_grid,
    vertices: *const qd_vertex,
    count: usize,
    heights: *mut f32,
) -> qd_status {
    guard(|| unsafe {
        let (grid, vertices) =
            (&borrow(grid, "grid")?.0, slice(vertices.cast(), count, "vertices")?);
        fill_found(heights, count, "heights", |found| grid.vertex_heights(vertices, found))
    })
}
