//! Triangle, square and hex grids.

use glam::{IVec2, Vec3, vec2};

use super::*;
use crate::grid::{CellSize, HexGrid, HexTop, RegularGrid, SquareGrid, TriangleGrid};
use crate::{Result, check};

/// Triangles. In a rectangle, cell (x, y) points up unless `x + y` is odd.
pub const QD_TILING_TRIANGLE: u32 = 0;
/// Squares, or boxes.
pub const QD_TILING_SQUARE: u32 = 1;
/// Hexes with a corner at the top. In a rectangle, odd rows lie half a cell to the right.
pub const QD_TILING_POINTY_HEX: u32 = 2;
/// Hexes with an edge at the top. In a rectangle, odd columns lie half a cell lower.
pub const QD_TILING_FLAT_HEX: u32 = 3;

/// A triangle, square or hex grid. It stores no cells, and answers in constant time. Its cells have
/// the same indices as in its mesh. Free it with `qd_regular_free`.
pub struct qd_regular(pub(crate) RegularGrid);

#[derive(Clone, Copy)]
enum Tiling {
    Triangle,
    Square,
    Hex(HexTop),
}

fn to_tiling(code: u32) -> Result<Tiling> {
    use Tiling::*;
    choice(code, &[Triangle, Square, Hex(HexTop::Pointy), Hex(HexTop::Flat)], "tiling")
}

fn to_cell_size(width: f32, height: f32) -> CellSize {
    if height == 0.0 { width.into() } else { vec2(width, height).into() }
}

/// Makes `rows` rows of `columns` cells of a `QD_TILING_` constant, with the top left at the origin
/// and rows that run toward the core's -Y. Cell (x, y) has the index `y * columns + x`. Each cell
/// fills a box of `cell_width` by `cell_height`; if `cell_height` is 0, it is a regular polygon whose
/// edges are `cell_width` long.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_regular_rectangle(
    tiling: u32,
    columns: u32,
    rows: u32,
    cell_width: f32,
    cell_height: f32,
    out: *mut *mut qd_regular,
) -> qd_status {
    let cell = to_cell_size(cell_width, cell_height);
    unsafe {
        produce(out, || {
            Ok(qd_regular(match to_tiling(tiling)? {
                Tiling::Triangle => TriangleGrid::rectangle(columns, rows, cell)?.into(),
                Tiling::Square => SquareGrid::rectangle(columns, rows, cell)?.into(),
                Tiling::Hex(top) => HexGrid::rectangle(columns, rows, cell, top)?.into(),
            }))
        })
    }
}

/// Makes a hexagon round the origin: `size` triangles to a side, or `size` rings of hexes round the
/// middle one, in axial coordinates. The size of a cell is as for `qd_regular_rectangle`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_regular_hexagon(
    tiling: u32,
    size: u32,
    cell_width: f32,
    cell_height: f32,
    out: *mut *mut qd_regular,
) -> qd_status {
    let cell = to_cell_size(cell_width, cell_height);
    unsafe {
        produce(out, || match to_tiling(tiling)? {
            Tiling::Triangle => Ok(qd_regular(TriangleGrid::hexagon(size, cell)?.into())),
            Tiling::Square => Err(invalid!("squares make no hexagon; use qd_regular_rectangle")),
            Tiling::Hex(top) => Ok(qd_regular(HexGrid::hexagon(size, cell, top)?.into())),
        })
    }
}

/// Makes an endless grid of a `QD_TILING_` constant. The size of a cell is as for
/// `qd_regular_rectangle`. Squares and triangles have the coordinates and places of a rectangle's,
/// and hexes those of a hexagon's: see `qd_grid_coordinates`. Free `*out` with `qd_grid_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_tiling_new(
    tiling: u32,
    cell_width: f32,
    cell_height: f32,
    out: *mut *mut qd_grid,
) -> qd_status {
    let cell = to_cell_size(cell_width, cell_height);
    unsafe {
        produce(out, || {
            Ok(qd_grid(match to_tiling(tiling)? {
                Tiling::Triangle => TriangleGrid::endless(cell)?,
                Tiling::Square => SquareGrid::endless(cell)?,
                Tiling::Hex(top) => HexGrid::endless(cell, top)?,
            }))
        })
    }
}

/// Moves the grid along the ground, so that the middle of its bounds is under the xyz `point`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_regular_center_on(
    grid: *mut qd_regular,
    axes: qd_axes,
    point: *const f32,
) -> qd_status {
    guard(|| unsafe {
        let (grid, point) = (borrow_mut(grid, "grid")?, *borrow(point.cast::<Vec3>(), "point")?);
        grid.0 = grid.0.centered_on(to_axes(axes)?.to_core(point).truncate())?;
        Ok(())
    })
}

/// Frees a regular grid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_regular_free(grid: *mut qd_regular) {
    unsafe { release(grid) }
}

/// The number of cells; 0 for NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_regular_cell_count(grid: *const qd_regular) -> usize {
    unsafe { grid.as_ref() }.map_or(0, |grid| grid.0.cell_count())
}

/// The number of corners, and so of edges, that each cell has: 3, 4 or 6; 0 for NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_regular_corners_per_cell(grid: *const qd_regular) -> usize {
    unsafe { grid.as_ref() }.map_or(0, |grid| grid.0.corners_per_cell())
}

/// Writes six numbers: the least and then the greatest xyz of the grid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_regular_bounds(
    grid: *const qd_regular,
    axes: qd_axes,
    out: *mut f32,
) -> qd_status {
    unsafe {
        answer(out.cast(), || {
            let (axes, (min, max)) = (to_axes(axes)?, borrow(grid, "grid")?.0.bounds());
            let [a, b]: [Vec3; 2] = [min, max].map(|corner| axes.from_core(corner.extend(0.0)));
            Ok([a.min(b), a.max(b)])
        })
    }
}

/// Makes the grid's mesh. Free `*out` with `qd_mesh_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_regular_mesh(
    grid: *const qd_regular,
    out: *mut *mut qd_mesh,
) -> qd_status {
    unsafe { produce(out, || Ok(borrow(grid, "grid")?.0.mesh()?.into())) }
}

/// Makes the grid's mesh into a `qd_grid` whose cells have coordinates. The `index` in each id is
/// the cell's index here. Free `*out` with `qd_grid_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_regular_grid(
    grid: *const qd_regular,
    out: *mut *mut qd_grid,
) -> qd_status {
    unsafe { produce(out, || borrow(grid, "grid")?.0.grid().map(qd_grid)) }
}

/// The coordinates of `count` cells. All are checked first, so that a failure writes nothing.
#[inline]
pub(crate) unsafe fn coordinates_of(
    grid: &RegularGrid,
    cells: *const u32,
    count: usize,
    name: &str,
) -> Result<impl Iterator<Item = IVec2>> {
    let cells = unsafe { slice(cells, count, name) }?;
    check::index("cell", cells.iter().copied().max().unwrap_or(0), grid.cell_count())?;
    Ok(cells.iter().map(|&cell| grid.coordinates(cell).unwrap_or_default()))
}

/// The cell at each of `count` pairs of x and y, or `QD_NONE` if the grid has none there.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_regular_indices(
    grid: *const qd_regular,
    coordinates: *const i32,
    count: usize,
    cells: *mut u32,
) -> qd_status {
    guard(|| unsafe {
        let grid = &borrow(grid, "grid")?.0;
        let coordinates = slice(coordinates.cast::<IVec2>(), count, "coordinates")?;
        fill(cells, count, coordinates.iter().map(|&cell| grid.index(cell).unwrap_or(QD_NONE)))
    })
}

/// The x and y of each of `count` cells. `coordinates` has room for `2 * count`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_regular_coordinates(
    grid: *const qd_regular,
    cells: *const u32,
    count: usize,
    coordinates: *mut i32,
) -> qd_status {
    guard(|| unsafe {
        let cells = coordinates_of(&borrow(grid, "grid")?.0, cells, count, "cells")?;
        fill(coordinates.cast(), count, cells)
    })
}

/// The xyz center of each of `count` cells. `centers` has room for `3 * count`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_regular_centers(
    grid: *const qd_regular,
    axes: qd_axes,
    cells: *const u32,
    count: usize,
    centers: *mut f32,
) -> qd_status {
    guard(|| unsafe {
        let (grid, axes) = (&borrow(grid, "grid")?.0, to_axes(axes)?);
        let center = |cell| axes.from_core(grid.center(cell).extend(0.0));
        fill(centers.cast(), count, coordinates_of(grid, cells, count, "cells")?.map(center))
    })
}

/// For each of `count` cells, the cell across each of its edges, counter-clockwise, or `QD_NONE` on
/// the border. `neighbors` has room for `count * qd_regular_corners_per_cell(grid)`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_regular_neighbors(
    grid: *const qd_regular,
    cells: *const u32,
    count: usize,
    neighbors: *mut u32,
) -> qd_status {
    guard(|| unsafe {
        let grid = &borrow(grid, "grid")?.0;
        let (cells, edges) =
            (coordinates_of(grid, cells, count, "cells")?, grid.corners_per_cell());
        let rows = slice_mut(neighbors, count.saturating_mul(edges), "neighbors")?;
        for (row, cell) in rows.chunks_exact_mut(edges).zip(cells) {
            for (slot, other) in row.iter_mut().zip(grid.across(cell)) {
                *slot = grid.index(other).unwrap_or(QD_NONE);
            }
        }
        Ok(())
    })
}

/// The fewest steps across edges from each of `count` cells in `from` to the matching one in `to`,
/// were the grid endless and without walls. They may cross a join. `distances` has room for `count`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_regular_distances(
    grid: *const qd_regular,
    from: *const u32,
    to: *const u32,
    count: usize,
    distances: *mut u32,
) -> qd_status {
    guard(|| unsafe {
        let grid = &borrow(grid, "grid")?.0;
        let pairs =
            coordinates_of(grid, from, count, "from")?.zip(coordinates_of(grid, to, count, "to")?);
        fill(distances, count, pairs.map(|(from, to)| grid.distance(from, to) as u32))
    })
}

/// The cell at each of `count` xyz points, seen from above, or `QD_NONE`. A point on an edge gets one
/// of the cells that touch it, the same every time. `cells` has room for `count`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_regular_cells_at(
    grid: *const qd_regular,
    axes: qd_axes,
    points: *const f32,
    count: usize,
    cells: *mut u32,
) -> qd_status {
    guard(|| unsafe {
        let (grid, axes) = (&borrow(grid, "grid")?.0, to_axes(axes)?);
        let cell = |&point: &Vec3| {
            let cell = grid.cell_at(axes.to_core(point).truncate());
            cell.and_then(|cell| grid.index(cell)).unwrap_or(QD_NONE)
        };
        fill(cells, count, slice(points.cast(), count, "points")?.iter().map(cell))
    })
}
