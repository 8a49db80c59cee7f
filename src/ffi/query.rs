//! What lies at a point, in an area or along a line.

use std::cmp::Ordering;

use bytemuck::{Pod, Zeroable, cast};
use glam::{DVec3, Vec3};

use super::*;
use crate::chunks::Zone;
use crate::query::{Crossing, Hit, Spot, collect_sorted};
use crate::{CellId, Grid, Result};

/// A half line in space.
#[derive(Debug, Clone, Copy, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct qd_ray {
    /// Where it starts.
    pub origin: [f64; 3],
    /// Where it points. It may have any length but 0.
    pub direction: [f64; 3],
    /// How far it reaches. Infinity is allowed.
    pub max_distance: f64,
}

/// Where a ray meets a cell.
#[derive(Debug, Clone, Copy, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct qd_hit {
    /// 1 for a hit. After a miss, every field is 0.
    pub found: u32,
    /// The cell.
    pub cell: qd_cell,
    /// How far from the ray's origin.
    pub distance: f64,
    /// The point.
    pub point: [f64; 3],
    /// The unit normal of the cell's front.
    pub normal: [f64; 3],
}

/// A cell that a segment touches. Places on the segment run from 0 at its start to 1 at its end.
#[derive(Debug, Clone, Copy, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct qd_crossing {
    /// The cell.
    pub cell: qd_cell,
    /// Always 0: it aligns the next field.
    pub padding: u32,
    /// Where the segment first touches the cell.
    pub enter: f64,
    /// Where it last does.
    pub exit: f64,
}

#[inline]
unsafe fn pick<T: Send>(
    frame: Frame,
    points: *const f64,
    count: usize,
    found: *mut T,
    read: impl Fn(Option<Spot>) -> T + Sync,
) -> Result<()> {
    let points = unsafe { slice(points.cast::<DVec3>(), count, "points") }?;
    let found = unsafe { slice_mut(found, count, "the output array") }?;
    frame.grid.find_all(|index| frame.point(points[index]), read, found)
}

unsafe fn cells_in(
    grid: &Grid,
    area: Zone,
    cells: *mut qd_cell,
    capacity: usize,
    count: *mut usize,
) -> Result<()> {
    let find = |keep: &mut dyn FnMut(CellId)| grid.touching(area, |at| keep(at.cell));
    unsafe { give_sorted(find, CellId::cmp, cells.cast(), capacity, count) }
}

/// The cell at each of `count` xyz points, seen from above. There are no gaps: a point on an edge
/// gets one of the cells that touch it, the same every time. Outside a finite grid, the `index` is
/// `QD_NONE`. `cells` has room for `count`. Points are counted from the center of the chunk
/// (`origin_q`, `origin_r`); (0, 0) makes them absolute.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_grid_cells_at(
    grid: *const qd_grid,
    axes: qd_axes,
    origin_q: i32,
    origin_r: i32,
    points: *const f64,
    count: usize,
    cells: *mut qd_cell,
) -> qd_status {
    guard(|| unsafe {
        pick(Frame::of(grid, axes, origin_q, origin_r)?, points, count, cells.cast(), Spot::cell_id)
    })
}

/// As `qd_grid_cells_at`, but gives the vertex whose part of the cell holds each point: the one
/// whose tile is drawn there.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_grid_vertices_at(
    grid: *const qd_grid,
    axes: qd_axes,
    origin_q: i32,
    origin_r: i32,
    points: *const f64,
    count: usize,
    vertices: *mut qd_vertex,
) -> qd_status {
    guard(|| unsafe {
        let frame = Frame::of(grid, axes, origin_q, origin_r)?;
        pick(frame, points, count, vertices.cast(), Spot::vertex_id)
    })
}

/// The cells that touch the box between the xyz points `a` and `b`, seen from above, in rising order.
/// It writes at most `capacity` of them to `cells`, and how many there are to `*count`.
/// Points are counted as in `qd_grid_cells_at`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_grid_cells_in_box(
    grid: *const qd_grid,
    axes: qd_axes,
    origin_q: i32,
    origin_r: i32,
    a: *const f64,
    b: *const f64,
    cells: *mut qd_cell,
    capacity: usize,
    count: *mut usize,
) -> qd_status {
    guard(|| unsafe {
        let frame = Frame::of(grid, axes, origin_q, origin_r)?;
        let area = Zone::Box(frame.point_at(a, "a")?, frame.point_at(b, "b")?);
        cells_in(frame.grid, area, cells, capacity, count)
    })
}

/// As `qd_grid_cells_in_box`, for the circle round the xyz point `center`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_grid_cells_in_circle(
    grid: *const qd_grid,
    axes: qd_axes,
    origin_q: i32,
    origin_r: i32,
    center: *const f64,
    radius: f64,
    cells: *mut qd_cell,
    capacity: usize,
    count: *mut usize,
) -> qd_status {
    guard(|| unsafe {
        let frame = Frame::of(grid, axes, origin_q, origin_r)?;
        let area = Zone::Circle(frame.point_at(center, "center")?, radius);
        cells_in(frame.grid, area, cells, capacity, count)
    })
}

/// As `qd_grid_cells_in_box`, for the segment between the xyz points `start` and `end`. The cells
/// come once each, in the order that it enters them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_grid_cells_along(
    grid: *const qd_grid,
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
        let frame = Frame::of(grid, axes, origin_q, origin_r)?;
        let segment = Zone::Segment(frame.point_at(start, "start")?, frame.point_at(end, "end")?);
        let find = |keep: &mut dyn FnMut(qd_crossing)| {
            frame.grid.touching(segment, |Crossing { cell, enter, exit }| {
                keep(qd_crossing { cell: cast(cell), padding: 0, enter, exit })
            })
        };
        let back = |at: &qd_crossing| Crossing::<CellId> {
            cell: cast(at.cell),
            enter: at.enter,
            exit: at.exit,
        };
        give_sorted(find, |a, b| back(a).order(&back(b)), cells, capacity, count)
    })
}

/// Where each of `count` rays first meets the grid, from either side. `hits` has room for `count`.
/// Points are counted as in `qd_grid_cells_at`. A ray that passes 1,000 chunks among their heights, and has
/// neither met them nor ended, is an error; `hits` may then be partly written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_grid_raycast(
    grid: *const qd_grid,
    axes: qd_axes,
    origin_q: i32,
    origin_r: i32,
    rays: *const qd_ray,
    count: usize,
    hits: *mut qd_hit,
) -> qd_status {
    guard(|| unsafe {
        let frame = Frame::of(grid, axes, origin_q, origin_r)?;
        let (rays, hits) = (slice(rays, count, "rays")?, slice_mut(hits, count, "hits")?);
        let convert = |Hit::<CellId> { cell, distance, point, normal }| {
            let [point, normal] = frame.contact(point, normal);
            qd_hit { found: 1, cell: cast(cell), distance, point, normal }
        };
        frame.grid.cast_all(
            |index| frame.ray(&rays[index]),
            hits,
            |ray| Ok(frame.grid.cast(ray)?.map(convert).unwrap_or_default()),
        )
    })
}

/// The index of the cell of a mesh at each of `count` xyz points, seen from above, or `QD_NONE`: what
/// its path map takes. `cells` has room for `count`. For the other queries, use `qd_mesh_grid`, and
/// `qd_mesh_cell_indices` on their answers.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_mesh_cells_at(
    mesh: *const qd_mesh,
    axes: qd_axes,
    points: *const f32,
    count: usize,
    cells: *mut u32,
) -> qd_status {
    guard(|| unsafe {
        let (axes, points) = (to_axes(axes)?, slice(points.cast::<Vec3>(), count, "points")?);
        let cells = slice_mut(cells, count, "the output array")?;
        borrow(mesh, "mesh")?.0.pick(|index| on_ground(axes, points[index].into()), cells)
    })
}

/// As `give`, for items that are found in no order. They are sorted in the caller's array, so only
/// a list that is cut short allocates.
unsafe fn give_sorted<T: Pod>(
    find: impl Fn(&mut dyn FnMut(T)) -> Result<()>,
    order: impl Fn(&T, &T) -> Ordering,
    out: *mut T,
    capacity: usize,
    count: *mut usize,
) -> Result<()> {
    let room = unsafe { room(out, capacity) }?;
    let (total, mut found) = (unsafe { output(count, "count") }?, 0);
    find(&mut |item| {
        if let Some(slot) = room.get_mut(found) {
            slot.write(item);
        }
        found += 1;
    })?;
    if found > capacity && capacity > 0 {
        let mut all = Vec::new();
        collect_sorted(&mut all, order, find)?;
        return unsafe { give(all, out, capacity, count) };
    }
    total.write(found);
    unsafe { slice_mut(out, found.min(capacity), "the output array") }?.sort_unstable_by(order);
    Ok(())
}
