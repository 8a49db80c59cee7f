//! Questions about the chunks, cells and vertices of a grid, by their ids.

use std::mem::MaybeUninit;

use glam::{DVec3, I64Vec2};

use crate::chunks::{Fetch, Patch};
use crate::ffi::*;
use crate::{CellId, Chunk, Edge, Result, VertexId, check, limits, memory};

/// Writes the points that `find` gives, as the caller sees them.
#[inline]
unsafe fn points(
    frame: Frame,
    count: usize,
    out: *mut f64,
    find: impl FnOnce(&mut [DVec3]) -> Result<()>,
) -> Result<()> {
    unsafe {
        fill_found(out.cast(), count, "the output array", |found| {
            find(found).map(|()| found.iter_mut().for_each(|point| *point = frame.seen(*point)))
        })
    }
}

/// Adds an item to the list of one question.
type Keep<'a, A> = &'a mut dyn FnMut(usize, A) -> Result<()>;

/// Writes a list for each of `count` questions, one after another, and where each starts. `find`
/// gives the lists whole, in any order.
unsafe fn lists<A: Copy>(
    count: usize,
    (items, capacity): (*mut A, usize),
    offsets: *mut u32,
    find: impl FnOnce(Keep<A>) -> Result<()>,
) -> Result<()> {
    let items = unsafe { room(items, capacity) }?;
    let offsets = unsafe { slice_mut(offsets.cast::<MaybeUninit<u32>>(), count + 1, "offsets") }?;
    // For each question, where its list ends in `found`, and its length.
    let (mut found, mut spans) =
        (memory::with_capacity(6 * count)?, memory::zeroed::<[u32; 2]>(count)?);
    find(&mut |question, item| {
        let end = check::count("items", found.len() + 1, limits::MAX_ARRAY_ITEMS)? as u32;
        spans[question] = [end, spans[question][1] + 1];
        memory::push(&mut found, item)
    })?;
    let (mut slots, mut total) = (items.iter_mut(), 0);
    offsets[0].write(0);
    for ([end, len], offset) in spans.into_iter().zip(&mut offsets[1..]) {
        let list = &found[(end - len) as usize..end as usize];
        list.iter().zip(&mut slots).for_each(|(&item, slot)| _ = slot.write(item));
        total += len;
        offset.write(total);
    }
    Ok(())
}

/// Writes the list of what `read` gives for each corner of each of `count` cells.
unsafe fn corner_lists<A: Copy>(
    grid: *const qd_grid,
    (cells, count): (*const qd_cell, usize),
    out: (*mut A, usize),
    offsets: *mut u32,
    read: impl Fn(&Patch, usize) -> Result<A>,
) -> Result<()> {
    let (grid, cells) = unsafe { (&borrow(grid, "grid")?.0, slice(cells.cast(), count, "cells")?) };
    let find = |keep: Keep<A>| {
        grid.each_cell(cells, |at, patch, cell| {
            patch.mesh().cells.range(cell).try_for_each(|corner| keep(at, read(patch, corner)?))
        })
    };
    unsafe { lists(count, out, offsets, find) }
}

fn across(patch: &Patch, corner: usize) -> Result<Edge> {
    Ok(patch.edge(patch.links()?[corner]))
}

/// Writes the xyz center of each of `count` chunks: where to draw its mesh. Points are counted from
/// the center of the chunk (`origin_q`, `origin_r`); (0, 0) makes them absolute.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_grid_chunk_centers(
    grid: *const qd_grid,
    axes: qd_axes,
    origin_q: i32,
    origin_r: i32,
    chunks: *const qd_chunk,
    count: usize,
    centers: *mut f64,
) -> qd_status {
    guard(|| unsafe {
        let (grid, axes, origin) =
            (&borrow(grid, "grid")?.0, to_axes(axes)?, Chunk::new(origin_q, origin_r));
        answer_each((chunks.cast(), "chunks"), count, centers.cast::<DVec3>(), |chunk| {
            let center = grid.layout.place(chunk, origin);
            if center.is_nan() {
                // One of the two is out of range; these name it.
                grid.checked_point(chunk).and(grid.checked_point(origin))?;
            }
            Ok(axes.from_core(center))
        })
    })
}

/// Writes the chunk whose outline holds each of `count` xyz points, seen from above. Near a border,
/// the cell there may be the next chunk's. Points are counted as in `qd_grid_chunk_centers`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_grid_chunks_at(
    grid: *const qd_grid,
    axes: qd_axes,
    origin_q: i32,
    origin_r: i32,
    points: *const f64,
    count: usize,
    chunks: *mut qd_chunk,
) -> qd_status {
    guard(|| unsafe {
        let frame = Frame::of(grid, axes, origin_q, origin_r)?;
        answer_each((points.cast(), "points"), count, chunks.cast(), |point| {
            frame.grid.chunk_under(frame.point(point))
        })
    })
}

/// Writes the xyz center of each of `count` cells. Points are counted as in `qd_grid_chunk_centers`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_grid_cell_centers(
    grid: *const qd_grid,
    axes: qd_axes,
    origin_q: i32,
    origin_r: i32,
    cells: *const qd_cell,
    count: usize,
    centers: *mut f64,
) -> qd_status {
    guard(|| unsafe {
        let frame = Frame::of(grid, axes, origin_q, origin_r)?;
        let cells = slice(cells.cast(), count, "cells")?;
        points(frame, count, centers, |found| frame.grid.cell_points(cells, found))
    })
}

/// Writes the xyz position of each of `count` vertices. Points are counted as in
/// `qd_grid_chunk_centers`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_grid_vertex_positions(
    grid: *const qd_grid,
    axes: qd_axes,
    origin_q: i32,
    origin_r: i32,
    vertices: *const qd_vertex,
    count: usize,
    positions: *mut f64,
) -> qd_status {
    guard(|| unsafe {
        let frame = Frame::of(grid, axes, origin_q, origin_r)?;
        let vertices = slice(vertices.cast(), count, "vertices")?;
        points(frame, count, positions, |found| frame.grid.vertex_points(vertices, found))
    })
}

/// The cell across each edge of each of `count` cells, in other chunks too. Those of cell `i` are
/// `neighbors[offsets[i]]` up to `neighbors[offsets[i + 1]]`, so `offsets` has room for `count + 1`.
/// At most `capacity` are written, and `offsets[count]` is how many there are. Across the border of a
/// grid, the `index` is `QD_NONE`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_grid_cell_neighbors(
    grid: *const qd_grid,
    cells: *const qd_cell,
    count: usize,
    neighbors: *mut qd_cell,
    capacity: usize,
    offsets: *mut u32,
) -> qd_status {
    guard(|| unsafe {
        corner_lists(
            grid,
            (cells, count),
            (neighbors.cast(), capacity),
            offsets,
            |patch, corner| across(patch, corner).map(|edge| edge.cell),
        )
    })
}

/// As `qd_grid_cell_neighbors`, for the vertices of each cell, counter-clockwise from above. The
/// edge from vertex `k` to the next leads to neighbor `k`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_grid_cell_vertices(
    grid: *const qd_grid,
    cells: *const qd_cell,
    count: usize,
    vertices: *mut qd_vertex,
    capacity: usize,
    offsets: *mut u32,
) -> qd_status {
    guard(|| unsafe {
        corner_lists(grid, (cells, count), (vertices.cast(), capacity), offsets, |patch, corner| {
            Ok(patch.mesh().vertex_id(patch.mesh().corners()[corner]))
        })
    })
}

/// As `qd_grid_cell_vertices`, for their xyz positions: `corners` has room for `capacity` points.
/// Points are counted as in `qd_grid_chunk_centers`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_grid_cell_corners(
    grid: *const qd_grid,
    axes: qd_axes,
    origin_q: i32,
    origin_r: i32,
    cells: *const qd_cell,
    count: usize,
    corners: *mut f64,
    capacity: usize,
    offsets: *mut u32,
) -> qd_status {
    guard(|| unsafe {
        let frame = Frame::of(grid, axes, origin_q, origin_r)?;
        corner_lists(grid, (cells, count), (corners.cast(), capacity), offsets, |patch, corner| {
            Ok(frame.seen(patch.vertex_point(patch.mesh().corners()[corner])))
        })
    })
}

/// As `qd_grid_cell_neighbors`, for the cells round each of `count` vertices, counter-clockwise
/// from above.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_grid_vertex_cells(
    grid: *const qd_grid,
    vertices: *const qd_vertex,
    count: usize,
    cells: *mut qd_cell,
    capacity: usize,
    offsets: *mut u32,
) -> qd_status {
    guard(|| unsafe {
        let (grid, vertices) =
            (&borrow(grid, "grid")?.0, slice(vertices.cast(), count, "vertices")?);
        lists::<CellId>(count, (cells.cast(), capacity), offsets, |keep| {
            grid.each_vertex(vertices, Fetch::Surroundings, |at, reader, patch, vertex| {
                reader.cells_round(patch, vertex, |id| keep(at, id))
            })
        })
    })
}

/// As `qd_grid_vertex_cells`, for the vertices that an edge joins to each of `count` vertices.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_grid_vertex_neighbors(
    grid: *const qd_grid,
    vertices: *const qd_vertex,
    count: usize,
    neighbors: *mut qd_vertex,
    capacity: usize,
    offsets: *mut u32,
) -> qd_status {
    guard(|| unsafe {
        let (grid, vertices) =
            (&borrow(grid, "grid")?.0, slice(vertices.cast(), count, "vertices")?);
        lists::<VertexId>(count, (neighbors.cast(), capacity), offsets, |keep| {
            grid.each_vertex(vertices, Fetch::Surroundings, |at, reader, patch, vertex| {
                reader.vertices_round(patch, vertex, |id| keep(at, id))
            })
        })
    })
}

/// As `qd_grid_cell_neighbors`, for each edge as the neighbor sees it: that cell, and the side by
/// which a step enters it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_grid_cell_across(
    grid: *const qd_grid,
    cells: *const qd_cell,
    count: usize,
    edges: *mut qd_edge,
    capacity: usize,
    offsets: *mut u32,
) -> qd_status {
    guard(|| unsafe {
        corner_lists(grid, (cells, count), (edges.cast(), capacity), offsets, across)
    })
}

/// Writes the x and y of each of `count` cells, in constant time. `coordinates` has room for
/// `2 * count`. It is refused unless `qd_tiling_new` or `qd_regular_grid` made the grid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_grid_coordinates(
    grid: *const qd_grid,
    cells: *const qd_cell,
    count: usize,
    coordinates: *mut i64,
) -> qd_status {
    guard(|| unsafe {
        let grid = &borrow(grid, "grid")?.0;
        answer_each((cells.cast(), "cells"), count, coordinates.cast(), |cell| {
            grid.coordinates(cell)
        })
    })
}

/// The reverse of `qd_grid_coordinates`: writes the cell that has each of `count` pairs of x and y.
/// Outside a finite grid, the `index` is `QD_NONE`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_grid_cells_with(
    grid: *const qd_grid,
    coordinates: *const i64,
    count: usize,
    cells: *mut qd_cell,
) -> qd_status {
    guard(|| unsafe {
        let grid = &borrow(grid, "grid")?.0;
        answer_each((coordinates.cast::<I64Vec2>(), "coordinates"), count, cells.cast(), |at| {
            grid.cell_with(at)
        })
    })
}
