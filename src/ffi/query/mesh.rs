//! Picking on a mesh.

use glam::Vec3;

use crate::ffi::*;
use crate::query::{Area, Land, Target};
use crate::{Chunk, Result};

#[inline(always)]
unsafe fn view<'a>(mesh: *const qd_mesh, axes: qd_axes) -> Result<View<'a>> {
    View::new(Land::Finite(&unsafe { borrow(mesh, "mesh") }?.0), axes, Chunk::ORIGIN)
}

#[inline]
unsafe fn pick(
    mesh: *const qd_mesh,
    axes: qd_axes,
    target: Target,
    points: *const f32,
    count: usize,
    found: *mut u32,
) -> qd_status {
    guard(|| unsafe {
        let (view, points) = (view(mesh, axes)?, slice(points.cast::<Vec3>(), count, "points")?);
        let found = slice_mut(found, count, "the output array")?;
        borrow(mesh, "mesh")?.0.pick(target, |index| view.spot(points[index]), found)
    })
}

/// The cell at each of `count` xyz points, seen from above, or `QD_NONE`. There are no gaps: a point on
/// an edge gets one of the cells that touch it, the same every time. `cells` has room for `count`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_mesh_cells_at(
    mesh: *const qd_mesh,
    axes: qd_axes,
    points: *const f32,
    count: usize,
    cells: *mut u32,
) -> qd_status {
    unsafe { pick(mesh, axes, Target::Cell, points, count, cells) }
}

/// As `qd_mesh_cells_at`, but gives the vertex whose quarter of the cell holds each point: the one
/// whose tile is drawn there.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_mesh_vertices_at(
    mesh: *const qd_mesh,
    axes: qd_axes,
    points: *const f32,
    count: usize,
    vertices: *mut u32,
) -> qd_status {
    unsafe { pick(mesh, axes, Target::Vertex, points, count, vertices) }
}

/// The cells that touch the box between the xyz points `a` and `b`, seen from above, in rising order.
/// It writes at most `capacity` of them to `cells`, and how many there are to `*count`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_mesh_cells_in_box(
    mesh: *const qd_mesh,
    axes: qd_axes,
    a: *const f32,
    b: *const f32,
    cells: *mut u32,
    capacity: usize,
    count: *mut usize,
) -> qd_status {
    guard(|| unsafe {
        let view = view(mesh, axes)?;
        let area = Area::Box(
            view.spot(*borrow(a.cast::<Vec3>(), "a")?),
            view.spot(*borrow(b.cast::<Vec3>(), "b")?),
        );
        view.cells_in(area, |id| id.index, cells, capacity, count)
    })
}

/// As `qd_mesh_cells_in_box`, for the circle round the xyz point `center`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_mesh_cells_in_circle(
    mesh: *const qd_mesh,
    axes: qd_axes,
    center: *const f32,
    radius: f32,
    cells: *mut u32,
    capacity: usize,
    count: *mut usize,
) -> qd_status {
    guard(|| unsafe {
        let view = view(mesh, axes)?;
        let area =
            Area::Circle(view.spot(*borrow(center.cast::<Vec3>(), "center")?), radius.into());
        view.cells_in(area, |id| id.index, cells, capacity, count)
    })
}

/// As `qd_mesh_cells_in_box`, for the segment between the xyz points `start` and `end`. The cells
/// come once each, in the order that it enters them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_mesh_cells_along(
    mesh: *const qd_mesh,
    axes: qd_axes,
    start: *const f32,
    end: *const f32,
    cells: *mut qd_crossing,
    capacity: usize,
    count: *mut usize,
) -> qd_status {
    guard(|| unsafe {
        let view = view(mesh, axes)?;
        let ends = [
            view.spot(*borrow(start.cast::<Vec3>(), "start")?),
            view.spot(*borrow(end.cast::<Vec3>(), "end")?),
        ];
        view.cells_along(ends, cells, capacity, count)
    })
}

/// Where each of `count` rays first meets the mesh, from either side. `hits` has room for `count`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_mesh_raycast(
    mesh: *const qd_mesh,
    axes: qd_axes,
    rays: *const qd_ray,
    count: usize,
    hits: *mut qd_hit,
) -> qd_status {
    guard(|| unsafe { view(mesh, axes)?.raycast(rays, count, hits) })
}
