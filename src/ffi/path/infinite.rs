//! Paths on any grid, by id.

use super::search::to_search;
use crate::ffi::*;
use crate::path::InfiniteMap;
use crate::{CellId, Chunk, Result};

/// Any grid, endless or not, with walls and costs, ready to be searched. Free it with
/// `qd_infinite_map_free`.
pub struct qd_infinite_map(pub(crate) Held<InfiniteMap>);

/// A map on which the sea is a wall, and all other cells are open and cost 1. The grid may be freed
/// afterward.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_infinite_map_new(
    grid: *const qd_grid,
    step: qd_step,
    out: *mut *mut qd_infinite_map,
) -> qd_status {
    unsafe {
        produce(out, || {
            let map = InfiniteMap::new(&borrow(grid, "grid")?.0, to_step(step)?);
            Ok(qd_infinite_map(Held::Alone(map)))
        })
    }
}

/// Frees a map.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_infinite_map_free(map: *mut qd_infinite_map) {
    unsafe { release(map) }
}

/// Writes at most `capacity` of the walls that were set to `cells`, in rising order, and how many
/// there are to `*count`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_infinite_map_walls(
    map: *const qd_infinite_map,
    cells: *mut qd_cell,
    capacity: usize,
    count: *mut usize,
) -> qd_status {
    guard(|| unsafe { give(borrow(map, "map")?.0.walls()?, cells.cast(), capacity, count) })
}

/// Writes what `convert` makes of each cell's cost, which is negated for a wall, unless one fails.
fn with_signed<T>(
    map: &InfiniteMap,
    cells: &[CellId],
    out: &mut [T],
    convert: fn(f32) -> T,
) -> Result<()> {
    with_room(cells.len(), |costs| {
        map.all_signed(cells, costs)?;
        out.iter_mut().zip(costs).for_each(|(slot, &mut cost)| *slot = convert(cost));
        Ok(())
    })
}

/// Writes a byte for each of `count` cells to `walls`: 1 for a wall, and otherwise 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_infinite_map_walls_at(
    map: *const qd_infinite_map,
    cells: *const qd_cell,
    count: usize,
    walls: *mut u8,
) -> qd_status {
    guard(|| unsafe {
        let (map, cells) = (&borrow(map, "map")?.0, slice(cells.cast(), count, "cells")?);
        let walls = slice_mut(walls, count, "walls")?;
        with_signed(map, cells, walls, |cost| (cost < 0.0).into())
    })
}

/// Makes walls of `count` cells if `wall` is 1, or opens them if it is 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_infinite_map_set_walls_at(
    map: *mut qd_infinite_map,
    cells: *const qd_cell,
    count: usize,
    wall: u32,
) -> qd_status {
    guard(|| unsafe {
        let (map, wall) = (&mut borrow_mut(map, "map")?.0, flag(wall, "wall")?);
        map.set_walls(slice(cells.cast(), count, "cells")?, wall)
    })
}

/// Writes the cost of each of `count` cells to `costs`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_infinite_map_costs_at(
    map: *const qd_infinite_map,
    cells: *const qd_cell,
    count: usize,
    costs: *mut f32,
) -> qd_status {
    guard(|| unsafe {
        let (map, cells) = (&borrow(map, "map")?.0, slice(cells.cast(), count, "cells")?);
        let costs = slice_mut(costs, count, "costs")?;
        with_signed(map, cells, costs, f32::abs)
    })
}

/// Gives each of `count` cells the matching one of `count` costs, each finite and above 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_infinite_map_set_costs_at(
    map: *mut qd_infinite_map,
    cells: *const qd_cell,
    costs: *const f32,
    count: usize,
) -> qd_status {
    guard(|| unsafe {
        let map = &mut borrow_mut(map, "map")?.0;
        map.set_costs(slice(cells.cast(), count, "cells")?, slice(costs, count, "costs")?)
    })
}

/// As `qd_path_map_smooth`. Points are counted from the center of the chunk (`origin_q`,
/// `origin_r`); (0, 0) makes them absolute.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_infinite_map_smooth(
    map: *const qd_infinite_map,
    axes: qd_axes,
    origin_q: i32,
    origin_r: i32,
    cells: *const qd_cell,
    cell_count: usize,
    points: *mut f64,
    capacity: usize,
    count: *mut usize,
) -> qd_status {
    guard(|| unsafe {
        let (map, axes, mut line) = (&borrow(map, "map")?.0, to_axes(axes)?, Vec::new());
        let cells = slice(cells.cast(), cell_count, "cells")?;
        map.smooth_points(cells, Chunk::new(origin_q, origin_r), &mut line)?;
        give(line.iter().map(|&point| axes.from_core(point)), points.cast(), capacity, count)
    })
}

/// As `qd_searcher_find`, on a `qd_infinite_map`, where there is always a budget. `start` and
/// `goal` each point to one id.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_searcher_find_infinite(
    searcher: *mut qd_searcher,
    map: *const qd_infinite_map,
    start: *const qd_cell,
    goal: *const qd_cell,
    search: *const qd_search,
    path: *mut qd_path,
    cells: *mut *const qd_cell,
) -> qd_status {
    guard(|| unsafe {
        // Copied first, since they may point into the searcher's last path.
        let (start, goal) = (*borrow(start.cast(), "start")?, *borrow(goal.cast(), "goal")?);
        let (searcher, map) = (&mut borrow_mut(searcher, "searcher")?.0, &borrow(map, "map")?.0);
        let (path, cells) = (output(path, "path")?, output(cells, "cells")?);
        let found = searcher.find_infinite(map, start, goal, to_search(search)?)?;
        cells.write(found.cells.as_ptr().cast());
        path.write(found.into());
        Ok(())
    })
}
