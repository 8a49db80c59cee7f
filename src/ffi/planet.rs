//! The organic grid on a planet.

use glam::{DVec2, DVec3};

use super::*;
use crate::Result;
use crate::grid::Planet;

fn finite(point: DVec3) -> Result<DVec3> {
    ensure!(point.is_finite(), "the point {point} is not finite; give finite coordinates");
    Ok(point)
}

/// Makes the organic grid on a sphere round the origin, with its north pole up. It has 10 x
/// `frequency` x `frequency` + 2 chunks, and none is made until it is asked for. NULL `options` are
/// the defaults. Free `*out` with `qd_grid_free`.
///
/// Every call that takes a grid takes it, and "seen from above" then means toward its center. It has
/// no chunk (0, 0): as an origin that stands for its center, and anywhere else for its north pole.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_planet_new(
    seed: u64,
    frequency: u32,
    options: *const qd_organic_options,
    out: *mut *mut qd_grid,
) -> qd_status {
    unsafe {
        produce(out, || {
            Ok(qd_grid(Planet::with_options(seed, frequency, to_organic_options(options)?)?.into()))
        })
    }
}

/// Writes the frequency at which a planet with these `options` has most nearly this `radius`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_planet_frequency(
    radius: f64,
    options: *const qd_organic_options,
    out: *mut u32,
) -> qd_status {
    unsafe { answer(out, || Planet::frequency_for(radius, &to_organic_options(options)?)) }
}

/// Writes the radius of a planet, without its terrain. Any other grid is an error.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_planet_radius(grid: *const qd_grid, out: *mut f64) -> qd_status {
    unsafe { answer(out, || borrow(grid, "grid")?.0.planet_radius()) }
}

/// Writes the xyz point of a planet's sphere at each of `count` pairs of latitude and longitude, in
/// degrees. Longitude 0 is toward the core's +X, and 90 toward its +Y. Points are counted as in
/// `qd_grid_cells_at`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_planet_points(
    grid: *const qd_grid,
    axes: qd_axes,
    origin_q: i32,
    origin_r: i32,
    degrees: *const f64,
    count: usize,
    points: *mut f64,
) -> qd_status {
    guard(|| unsafe {
        let frame = Frame::of(grid, axes, origin_q, origin_r)?;
        frame.grid.planet_radius()?;
        answer_each((degrees.cast(), "degrees"), count, points.cast(), |at: DVec2| {
            frame.grid.point_at_degrees(at.x, at.y).map(|point| frame.seen(point))
        })
    })
}

/// The reverse of `qd_planet_points`, for points of any height: `degrees` has room for `count` pairs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_planet_degrees(
    grid: *const qd_grid,
    axes: qd_axes,
    origin_q: i32,
    origin_r: i32,
    points: *const f64,
    count: usize,
    degrees: *mut f64,
) -> qd_status {
    guard(|| unsafe {
        let frame = Frame::of(grid, axes, origin_q, origin_r)?;
        frame.grid.planet_radius()?;
        answer_each((points.cast(), "points"), count, degrees.cast(), |point| {
            Ok(Planet::latitude_longitude(frame.point(finite(point)?)))
        })
    })
}

/// A cheap, closed mesh of a whole planet and its terrain, with about 2,000 x `frequency` x
/// `frequency` quads, counted from its center. It has no ids, and does not show what was sculpted.
/// Free `*out` with `qd_mesh_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_planet_distant_mesh(
    grid: *const qd_grid,
    frequency: u32,
    out: *mut *mut qd_mesh,
) -> qd_status {
    unsafe { produce(out, || Ok(borrow(grid, "grid")?.0.distant_mesh(frequency)?.into())) }
}

/// Writes the xyz unit vector that points up at each of `count` xyz points: the same everywhere on
/// a plane, and outward on a planet. Points are counted as in `qd_grid_cells_at`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_grid_ups(
    grid: *const qd_grid,
    axes: qd_axes,
    origin_q: i32,
    origin_r: i32,
    points: *const f64,
    count: usize,
    ups: *mut f64,
) -> qd_status {
    guard(|| unsafe {
        let (frame, axes) = (Frame::of(grid, axes, origin_q, origin_r)?, to_axes(axes)?);
        answer_each((points.cast(), "points"), count, ups.cast(), |point| {
            Ok(axes.from_core(frame.grid.up_at(frame.point(finite(point)?))))
        })
    })
}
