//! Joins, ranges and places on a regular grid, and the cells within some steps on any grid.

use glam::{IVec2, Vec3};

use crate::ffi::regular::coordinates_of;
use crate::ffi::*;
use crate::grid::Wrap;
use crate::{CellId, Result, check, limits};

/// A `QD_WRAP_` constant: the borders of a rectangle that are joined.
pub type qd_wrap = u32;
/// None.
pub const QD_WRAP_NONE: qd_wrap = 0;
/// The left and the right.
pub const QD_WRAP_X: qd_wrap = 1;
/// The top and the bottom.
pub const QD_WRAP_Y: qd_wrap = 2;
/// Both pairs.
pub const QD_WRAP_BOTH: qd_wrap = 3;

fn to_wrap(wrap: qd_wrap) -> Result<Option<Wrap>> {
    choice(wrap, &[None, Some(Wrap::X), Some(Wrap::Y), Some(Wrap::Both)], "wrap")
}

/// Joins opposite borders of a rectangle. Its queries then cross the join, and so do the meshes, grids
/// and path maps that are made from it afterward. A joined axis needs at least 3 cells, and an even
/// number where they are staggered: the rows of pointy hexes, the columns of flat ones, and both for
/// triangles.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_regular_wrap(grid: *mut qd_regular, wrap: qd_wrap) -> qd_status {
    guard(|| unsafe {
        let grid = &mut borrow_mut(grid, "grid")?.0;
        *grid = to_wrap(wrap)?.map_or(Ok(grid.unwrapped()), |wrap| grid.wrapped(wrap))?;
        Ok(())
    })
}

/// Writes three numbers: how far apart the copies of the world lie along each axis, or 0 where it
/// does not wrap.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_regular_period(
    grid: *const qd_regular,
    axes: qd_axes,
    out: *mut f32,
) -> qd_status {
    unsafe {
        answer(out.cast::<Vec3>(), || {
            let period = borrow(grid, "grid")?.0.period().as_vec2();
            Ok(to_axes(axes)?.from_core(period.extend(0.0)).abs())
        })
    }
}

/// The x and y of the copy of each of `count` cells that is nearest the cell `other`. Where the grid
/// wraps they may lie beyond the join. `coordinates` has room for `2 * count`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_regular_nearest_copies(
    grid: *const qd_regular,
    cells: *const u32,
    count: usize,
    other: u32,
    coordinates: *mut i32,
) -> qd_status {
    guard(|| unsafe {
        let grid = &borrow(grid, "grid")?.0;
        let (cells, other) =
            (coordinates_of(grid, cells, count, "cells")?, grid.coordinates(other)?);
        fill(coordinates.cast(), count, cells.map(|cell| grid.nearest_copy(cell, other)))
    })
}

/// The xyz center of the cell at each of `count` pairs of x and y, which may lie outside the grid.
/// `centers` has room for `3 * count`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_regular_positions(
    grid: *const qd_regular,
    axes: qd_axes,
    coordinates: *const i32,
    count: usize,
    centers: *mut f32,
) -> qd_status {
    guard(|| unsafe {
        let (grid, axes) = (&borrow(grid, "grid")?.0, to_axes(axes)?);
        let cells = slice(coordinates.cast::<IVec2>(), count, "coordinates")?.iter();
        let center = |&cell| axes.from_core(grid.center(cell).extend(0.0));
        fill(centers.cast(), count, cells.map(center))
    })
}

/// The xyz corners of the cell at each of `cell_count` pairs of x and y, counter-clockwise. The cells
/// may lie outside the grid. It writes at most `capacity` points, and how many there are to `*count`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_regular_corners(
    grid: *const qd_regular,
    axes: qd_axes,
    coordinates: *const i32,
    cell_count: usize,
    points: *mut f32,
    capacity: usize,
    count: *mut usize,
) -> qd_status {
    guard(|| unsafe {
        let (grid, axes) = (&borrow(grid, "grid")?.0, to_axes(axes)?);
        let cells = slice(coordinates.cast::<IVec2>(), cell_count, "coordinates")?;
        let corners = cells.iter().flat_map(|&cell| grid.cell_corners(cell));
        give(corners.map(|at| axes.from_core(at.extend(0.0))), points.cast(), capacity, count)
    })
}

/// The cells of the grid that are at most `radius` steps from `cell`, once each, across joins too. It
/// writes at most `capacity`, and how many there are to `*count`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_regular_range(
    grid: *const qd_regular,
    cell: u32,
    radius: u32,
    cells: *mut u32,
    capacity: usize,
    count: *mut usize,
) -> qd_status {
    guard(|| unsafe {
        let grid = &borrow(grid, "grid")?.0;
        let sides = grid
            .size()
            .unwrap_or([u32::MAX; 2])
            .map(|side| u64::from(side).min(2 * u64::from(radius) + 1));
        let most = (sides[0] * sides[1]).min(grid.cell_count() as u64);
        check::count("cells in the box round a range", most, limits::MAX_LISTED_CELLS)?;
        let range = grid.range(grid.coordinates(cell)?, radius);
        give(range.filter_map(|cell| grid.index(cell)), cells, capacity, count)
    })
}

/// The cells of any grid that at most `radius` steps across edges lead to from `center`, from the
/// nearest out, and the steps to each. It writes at most `capacity` of both, and how many there are to
/// `*count`. `steps` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_grid_cells_within(
    grid: *const qd_grid,
    center: *const qd_cell,
    radius: u32,
    cells: *mut qd_cell,
    steps: *mut u32,
    capacity: usize,
    count: *mut usize,
) -> qd_status {
    guard(|| unsafe {
        let (center, mut found) = (*borrow(center.cast::<CellId>(), "center")?, Vec::new());
        borrow(grid, "grid")?.0.cells_within(center, radius, &mut found)?;
        give_reached(&found, cells.cast(), (steps, "steps"), capacity, count)
    })
}
