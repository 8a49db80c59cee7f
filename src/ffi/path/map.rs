//! The walls and costs of a finite map.

use std::sync::Arc;

use glam::Vec3;

use crate::ffi::*;
use crate::path::{Neighbors, PathMap, Step, check_cost};
use crate::{Result, check};

/// A `QD_STEP_` constant: how long a step is. It costs its length times the cost of the cell that
/// it enters.
pub type qd_step = u32;
/// The distance between the centers of its cells.
pub const QD_STEP_DISTANCE: qd_step = 0;
/// Always 1.
pub const QD_STEP_ONE: qd_step = 1;

pub(crate) fn to_step(step: qd_step) -> Result<Step> {
    choice(step, &[Step::Distance, Step::One], "step")
}

/// Cells with walls and costs, ready to be searched. Free it with `qd_path_map_free`.
pub struct qd_path_map(pub(crate) PathMap);

/// A map of the cells of a mesh, with a step across each shared edge. All are open and cost 1.
/// The mesh may be freed or changed afterward.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_path_map_new(
    mesh: *const qd_mesh,
    step: qd_step,
    out: *mut *mut qd_path_map,
) -> qd_status {
    unsafe {
        produce(out, || {
            let mesh = &borrow(mesh, "mesh")?.0;
            PathMap::sharing(Arc::clone(mesh), to_step(step)?).map(qd_path_map)
        })
    }
}

/// A map of unit squares. Cell `row * columns + column` has its center at (column + 0.5,
/// -row - 0.5) in the core's axes. `neighbors` is 4 or 8; a diagonal never cuts a wall's corner.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_path_map_squares(
    columns: u32,
    rows: u32,
    neighbors: u32,
    step: qd_step,
    out: *mut *mut qd_path_map,
) -> qd_status {
    unsafe {
        produce(out, || {
            PathMap::squares(columns, rows, Neighbors::try_from(neighbors)?, to_step(step)?)
                .map(qd_path_map)
        })
    }
}

/// A map of the cells of a regular grid, with a step across each edge and no mesh behind them. They
/// have the grid's indices and centers, and steps cross its joins. With `diagonals` at 1, squares have
/// 8 neighbors, and a diagonal never cuts a wall's corner. The grid may be freed or changed afterward.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_path_map_regular(
    grid: *const qd_regular,
    diagonals: u32,
    step: qd_step,
    out: *mut *mut qd_path_map,
) -> qd_status {
    unsafe {
        produce(out, || {
            let (grid, step) = (&borrow(grid, "grid")?.0, to_step(step)?);
            match flag(diagonals, "diagonals")? {
                true => PathMap::regular_with_diagonals(grid, step).map(qd_path_map),
                false => PathMap::regular(grid, step).map(qd_path_map),
            }
        })
    }
}

/// Frees a map.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_path_map_free(map: *mut qd_path_map) {
    unsafe { release(map) }
}

/// The number of cells; 0 for NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_path_map_cell_count(map: *const qd_path_map) -> usize {
    unsafe { map.as_ref() }.map_or(0, |map| map.0.cell_count())
}

/// The columns of a map of squares; 0 for any other, and for NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_path_map_columns(map: *const qd_path_map) -> u32 {
    unsafe { map.as_ref() }.and_then(|map| map.0.size()).map_or(0, |[columns, _]| columns)
}

/// The rows of a map of squares; 0 for any other, and for NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_path_map_rows(map: *const qd_path_map) -> u32 {
    unsafe { map.as_ref() }.and_then(|map| map.0.size()).map_or(0, |[_, rows]| rows)
}

/// Writes the xyz center of each of `count` cells to `points`, which has room for `3 * count`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_path_map_centers(
    map: *const qd_path_map,
    axes: qd_axes,
    cells: *const u32,
    count: usize,
    points: *mut f32,
) -> qd_status {
    guard(|| unsafe {
        let (map, axes, cells) =
            (&borrow(map, "map")?.0, to_axes(axes)?, slice(cells, count, "cells")?);
        map.check_all("cell", cells)?;
        for (point, &cell) in
            slice_mut(points.cast::<Vec3>(), count, "points")?.iter_mut().zip(cells)
        {
            *point = axes.from_core(map.center(cell)?);
        }
        Ok(())
    })
}

/// A byte for each cell, borrowed: 1 for a wall and 0 for an open cell. NULL for NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_path_map_walls(map: *const qd_path_map) -> *const u8 {
    unsafe { map.as_ref() }.map_or(std::ptr::null(), |map| map.0.walls().as_ptr().cast())
}

/// Sets all walls from a byte for each cell: 0 is open, and anything else is a wall.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_path_map_set_walls(
    map: *mut qd_path_map,
    walls: *const u8,
    count: usize,
) -> qd_status {
    guard(|| unsafe {
        let map = &mut borrow_mut(map, "map")?.0;
        check::one_each("walls", count, "cell", map.cell_count())?;
        map.set_walls(&to_walls(walls, count)?)
    })
}

/// Makes walls of `count` cells if `wall` is 1, or opens them if it is 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_path_map_set_walls_at(
    map: *mut qd_path_map,
    cells: *const u32,
    count: usize,
    wall: u32,
) -> qd_status {
    guard(|| unsafe {
        let (map, cells, wall) =
            (&mut borrow_mut(map, "map")?.0, slice(cells, count, "cells")?, flag(wall, "wall")?);
        map.check_all("cell", cells)?;
        cells.iter().try_for_each(|&cell| map.set_wall(cell, wall))
    })
}

/// Writes the cost of each of `count` cells to `costs`. A wall keeps its cost for when it is opened.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_path_map_costs_at(
    map: *const qd_path_map,
    cells: *const u32,
    count: usize,
    costs: *mut f32,
) -> qd_status {
    guard(|| unsafe {
        let (map, cells) = (&borrow(map, "map")?.0, slice(cells, count, "cells")?);
        map.check_all("cell", cells)?;
        for (cost, &cell) in slice_mut(costs, count, "costs")?.iter_mut().zip(cells) {
            *cost = map.cost(cell)?;
        }
        Ok(())
    })
}

/// Gives each of `count` cells the matching one of `count` costs: what each unit of length costs on a
/// step into it. A cost is any finite number above 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_path_map_set_costs_at(
    map: *mut qd_path_map,
    cells: *const u32,
    costs: *const f32,
    count: usize,
) -> qd_status {
    guard(|| unsafe {
        let (map, cells) = (&mut borrow_mut(map, "map")?.0, slice(cells, count, "cells")?);
        let mut changes = cells.iter().zip(slice(costs, count, "costs")?);
        map.check_all("cell", cells)?;
        changes.clone().try_for_each(|(cell, &cost)| check_cost(cell, cost))?;
        changes.try_for_each(|(&cell, &cost)| map.set_cost(cell, cost))
    })
}

/// Makes later searches faster, on a map that rarely changes. Adding a wall or raising a cost keeps
/// the preparation; whatever makes a step cheaper drops it. Paths are the cheapest either way.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_path_map_prepare(map: *mut qd_path_map) -> qd_status {
    guard(|| unsafe { borrow_mut(map, "map")?.0.prepare() })
}

/// 1 if searches use what `qd_path_map_prepare` made; otherwise, and for NULL, 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_path_map_is_prepared(map: *const qd_path_map) -> u32 {
    unsafe { map.as_ref() }.is_some_and(|map| map.0.is_prepared()).into()
}

/// Writes the connected part of each cell to `parts`, and their number to `*part_count`. Parts count
/// from 0, and a wall gets `QD_NONE`. `count` is the number of cells.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_path_map_parts(
    map: *const qd_path_map,
    parts: *mut u32,
    count: usize,
    part_count: *mut usize,
) -> qd_status {
    guard(|| unsafe {
        let (map, part_count) = (&borrow(map, "map")?.0, output(part_count, "part_count")?);
        check::one_each("parts", count, "cell", map.cell_count())?;
        let (out, found) = (slice_mut(parts, count, "parts")?, map.parts()?);
        out.copy_from_slice(&found.of_cell);
        part_count.write(found.count);
        Ok(())
    })
}

/// Turns the `cell_count` cells of a path into a short polyline that, seen from above, stays inside
/// open cells. It writes at most `capacity` xyz points, and how many there are to `*count`.
/// `2 * cell_count` points are always enough. Where the world wraps, the line runs on across the join.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_path_map_smooth(
    map: *const qd_path_map,
    axes: qd_axes,
    cells: *const u32,
    cell_count: usize,
    points: *mut f32,
    capacity: usize,
    count: *mut usize,
) -> qd_status {
    guard(|| unsafe {
        let (map, axes, mut line) = (&borrow(map, "map")?.0, to_axes(axes)?, Vec::new());
        map.smooth(None, slice(cells, cell_count, "cells")?, &mut line)?;
        give(line.iter().map(|&point| axes.from_core(point)), points.cast(), capacity, count)
    })
}
