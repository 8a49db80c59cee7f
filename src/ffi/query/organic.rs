//! Picking on the infinite grid.

use glam::DVec3;

use crate::ffi::*;
use crate::query::{Area, Land, Target};
use crate::{Chunk, Result};

#[inline(always)]
unsafe fn view<'a>(grid: *const qd_organic, axes: qd_axes, q: i32, r: i32) -> Result<View<'a>> {
    View::new(Land::Infinite(&unsafe { borrow(grid, "grid") }?.0), axes, Chunk::new(q, r))
}

#[inline]
unsafe fn pick(
    grid: *const qd_organic,
    axes: qd_axes,
    origin_q: i32,
    origin_r: i32,
    target: Target,
    points: *const f64,
    count: usize,
    found: *mut qd_id,
) -> qd_status {
    guard(|| unsafe {
        let (view, points) = (
            view(grid, axes, origin_q, origin_r)?,
            slice(points.cast::<DVec3>(), count, "points")?,
        );
        let found = slice_mut(found.cast(), count, "the output array")?;
        borrow(grid, "grid")?.0.pick(target, |index| view.spot(points[index]), found)
    })
}

/// The cell at each of `count` xyz points, seen from above. There are no gaps: a point on
/// an edge gets one of the cells that touch it, the same every time. `cells` has room for `count`.
/// Points are counted from the center of the chunk (`origin_q`, `origin_r`); (0, 0) makes them absolute.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_organic_cells_at(
    grid: *const qd_organic,
    axes: qd_axes,
    origin_q: i32,
    origin_r: i32,
    points: *const f64,
    count: usize,
    cells: *mut qd_id,
) -> qd_status {
    unsafe { pick(grid, axes, origin_q, origin_r, Target::Cell, points, count, cells) }
}

/// As `qd_organic_cells_at`, but gives the vertex whose quarter of the cell holds each point: the one
/// whose tile is drawn there.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_organic_vertices_at(
    grid: *const qd_organic,
    axes: qd_axes,
    origin_q: i32,
    origin_r: i32,
    points: *const f64,
    count: usize,
    vertices: *mut qd_id,
) -> qd_status {
    unsafe { pick(grid, axes, origin_q, origin_r, Target::Vertex, points, count, vertices) }
}

/// The cells that touch the box between the xyz points `a` and `b`, seen from above, in rising order.
/// It writes at most `capacity` of them to `cells`, and how many there are to `*count`.
/// Points are counted from the center of the chunk (`origin_q`, `origin_r`); (0, 0) makes them absolute.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_organic_cells_in_box(
    grid: *const qd_organic,
    axes: qd_axes,
    origin_q: i32,
    origin_r: i32,
    a: *const f64,
    b: *const f64,
    cells: *mut qd_id,
    capacity: usize,
    count: *mut usize,
) -> qd_status {
    guard(|| unsafe {
        let view = view(grid, axes, origin_q, origin_r)?;
        let area = Area::Box(
            view.spot(*borrow(a.cast::<DVec3>(), "a")?),
            view.spot(*borrow(b.cast::<DVec3>(), "b")?),
        );
        view.cells_in(area, |id| id, cells.cast(), capacity, count)
    })
}

/// As `qd_organic_cells_in_box`, for the circle round the xyz point `center`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_organic_cells_in_circle(
    grid: *const qd_organic,
    axes: qd_axes,
    origin_q: i32,
    origin_r: i32,
    center: *const f64,
    radius: f64,
    cells: *mut qd_id,
    capacity: usize,
    count: *mut usize,
) -> qd_status {
    guard(|| unsafe {
        let view = view(grid, axes, origin_q, origin_r)?;
        let area = Area::Circle(view.spot(*borrow(center.cast::<DVec3>(), "center")?), radius);
        view.cells_in(area, |id| id, cells.cast(), capacity, count)
    })
}

/// As `qd_organic_cells_in_box`, for the segment between the xyz points `start` and `end`. The cells
/// come once each, in the order that it enters them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_organic_cells_along(
    grid: *const qd_organic,
    axes: qd_axes,
    origin_q: i32,
    origin_r: i32,
    start: *const f64,
    end: *const f64,
    cells: *mut qd_crossing,
    capacity: usize,
    count: *mut usize,
) -> qd_status {
    guard(|| unsafe {
        let view = view(grid, axes, origin_q, origin_r)?;
        let ends = [
            view.spot(*borrow(start.cast::<DVec3>(), "start")?),
            view.spot(*borrow(end.cast::<DVec3>(), "end")?),
        ];
        view.cells_along(ends, cells, capacity, count)
    })
}

/// Where each of `count` rays first meets the grid, from either side. `hits` has room for `count`.
/// Points are counted from the center of the chunk (`origin_q`, `origin_r`); (0, 0) makes them absolute.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_organic_raycast(
    grid: *const qd_organic,
    axes: qd_axes,
    origin_q: i32,
    origin_r: i32,
    rays: *const qd_ray,
    count: usize,
    hits: *mut qd_hit,
) -> qd_status {
    guard(|| unsafe { view(grid, axes, origin_q, origin_r)?.raycast(rays, count, hits) })
}
