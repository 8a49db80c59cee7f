//! Questions about the chunks, cells and vertices of the infinite grid, by their names.

use std::mem::MaybeUninit;

use glam::DVec3;

use crate::ffi::query::View;
use crate::ffi::*;
use crate::query::Land;
use crate::{Chunk, Id, Result};

/// Asks all but the first question without keeping the answers, so that a bad one is refused
/// before anything is written.
#[inline]
fn rehearse<Q: Copy>(questions: &[Q], ask: impl Fn(Q) -> Result<()>) -> Result<()> {
    questions.iter().skip(1).copied().try_for_each(ask)
}

/// Writes one answer for each question.
#[inline]
unsafe fn each<Q: Copy, A>(
    questions: *const Q,
    name: &str,
    count: usize,
    answers: *mut A,
    ask: impl Fn(Q) -> Result<A>,
) -> Result<()> {
    let questions = unsafe { slice(questions, count, name) }?;
    let answers =
        unsafe { slice_mut(answers.cast::<MaybeUninit<A>>(), count, "the output array") }?;
    rehearse(questions, |question| ask(question).map(drop))?;
    questions
        .iter()
        .zip(answers)
        .try_for_each(|(&question, slot)| ask(question).map(|answer| _ = slot.write(answer)))
}

/// Writes a list for each id, one after another, and where each starts.
#[inline]
unsafe fn lists<A>(
    ids: *const qd_id,
    count: usize,
    items: *mut A,
    capacity: usize,
    offsets: *mut u32,
    ask: impl Fn(Id, &mut dyn FnMut(A)) -> Result<()>,
) -> Result<()> {
    let ids = unsafe { slice(ids.cast::<Id>(), count, "the array of ids") }?;
    let items = unsafe { slice_mut(items.cast::<MaybeUninit<A>>(), capacity, "the output array") }?;
    let offsets = unsafe { slice_mut(offsets.cast::<MaybeUninit<u32>>(), count + 1, "offsets") }?;
    rehearse(ids, |id| ask(id, &mut drop))?;
    let mut total = 0;
    for (&id, end) in ids.iter().zip(&mut offsets[1..]) {
        ask(id, &mut |item| {
            items.get_mut(total).map(|slot| slot.write(item));
            total += 1;
        })?;
        end.write(crate::check::count("items", total, crate::limits::MAX_ARRAY_ITEMS)? as u32);
    }
    offsets[0].write(0);
    Ok(())
}

/// Writes the xyz center of each of `count` chunks: where to draw its mesh. Points are counted from
/// the center of the chunk (`origin_q`, `origin_r`); (0, 0) makes them absolute.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_organic_chunk_centers(
    grid: *const qd_organic,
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
        each(chunks.cast(), "chunks", count, centers.cast::<DVec3>(), |chunk| {
            Ok(axes.from_core(grid.chunk_offset(chunk, origin).extend(0.0)))
        })
    })
}

/// Writes the chunk whose hexagon holds each of `count` xyz points, seen from above. Near a border,
/// the cell there may be the next chunk's. Points are counted as in `qd_organic_chunk_centers`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_organic_chunks_at(
    grid: *const qd_organic,
    axes: qd_axes,
    origin_q: i32,
    origin_r: i32,
    points: *const f64,
    count: usize,
    chunks: *mut qd_chunk,
) -> qd_status {
    guard(|| unsafe {
        let grid = &borrow(grid, "grid")?.0;
        let view = View::new(Land::Infinite(grid), axes, Chunk::new(origin_q, origin_r))?;
        each(points.cast::<DVec3>(), "points", count, chunks.cast(), |point| {
            Ok(grid.chunk_at(view.spot(point))?.0)
        })
    })
}

/// Writes the xyz center of each of `count` cells. Points are counted as in `qd_organic_chunk_centers`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_organic_cell_centers(
    grid: *const qd_organic,
    axes: qd_axes,
    origin_q: i32,
    origin_r: i32,
    cells: *const qd_id,
    count: usize,
    centers: *mut f64,
) -> qd_status {
    guard(|| unsafe {
        let grid = &borrow(grid, "grid")?.0;
        let view = View::new(Land::Infinite(grid), axes, Chunk::new(origin_q, origin_r))?;
        each(cells.cast(), "cells", count, centers.cast(), |cell| {
            Ok(view.seen(grid.cell_center(cell)?))
        })
    })
}

/// Writes the xyz position of each of `count` vertices. Points are counted as in
/// `qd_organic_chunk_centers`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_organic_vertex_positions(
    grid: *const qd_organic,
    axes: qd_axes,
    origin_q: i32,
    origin_r: i32,
    vertices: *const qd_id,
    count: usize,
    positions: *mut f64,
) -> qd_status {
    guard(|| unsafe {
        let grid = &borrow(grid, "grid")?.0;
        let view = View::new(Land::Infinite(grid), axes, Chunk::new(origin_q, origin_r))?;
        each(vertices.cast(), "vertices", count, positions.cast(), |vertex| {
            Ok(view.seen(grid.vertex_position(vertex)?))
        })
    })
}

/// The cell across each edge of each of `count` cells, in other chunks too. Those of cell `i` are
/// `neighbors[offsets[i]]` up to `neighbors[offsets[i + 1]]`, so `offsets` has room for `count + 1`.
/// At most `capacity` are written, and `offsets[count]` is how many there are: four for each cell,
/// unless the chunks are a user's own.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_organic_cell_neighbors(
    grid: *const qd_organic,
    cells: *const qd_id,
    count: usize,
    neighbors: *mut qd_id,
    capacity: usize,
    offsets: *mut u32,
) -> qd_status {
    guard(|| unsafe {
        let grid = &borrow(grid, "grid")?.0;
        lists(cells, count, neighbors.cast(), capacity, offsets, |cell, keep| {
            grid.cell_neighbors(cell).map(|all| all.for_each(keep))
        })
    })
}

/// As `qd_organic_cell_neighbors`, for the vertices of each cell, counter-clockwise from above. The
/// edge from vertex `k` to the next leads to neighbor `k`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_organic_cell_vertices(
    grid: *const qd_organic,
    cells: *const qd_id,
    count: usize,
    vertices: *mut qd_id,
    capacity: usize,
    offsets: *mut u32,
) -> qd_status {
    guard(|| unsafe {
        let grid = &borrow(grid, "grid")?.0;
        lists(cells, count, vertices.cast(), capacity, offsets, |cell, keep| {
            grid.cell_vertices(cell).map(|all| all.for_each(keep))
        })
    })
}

/// As `qd_organic_cell_vertices`, for their xyz positions: `corners` has room for `capacity` points.
/// Points are counted as in `qd_organic_chunk_centers`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_organic_cell_corners(
    grid: *const qd_organic,
    axes: qd_axes,
    origin_q: i32,
    origin_r: i32,
    cells: *const qd_id,
    count: usize,
    corners: *mut f64,
    capacity: usize,
    offsets: *mut u32,
) -> qd_status {
    guard(|| unsafe {
        let grid = &borrow(grid, "grid")?.0;
        let view = View::new(Land::Infinite(grid), axes, Chunk::new(origin_q, origin_r))?;
        lists(cells, count, corners.cast(), capacity, offsets, |cell, keep| {
            grid.cell_corners(cell).map(|all| all.for_each(|at| keep(view.seen(at))))
        })
    })
}

/// As `qd_organic_cell_neighbors`, for the cells round each of `count` vertices, counter-clockwise
/// from above: three to six, unless the chunks are a user's own.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_organic_vertex_cells(
    grid: *const qd_organic,
    vertices: *const qd_id,
    count: usize,
    cells: *mut qd_id,
    capacity: usize,
    offsets: *mut u32,
) -> qd_status {
    guard(|| unsafe {
        let grid = &borrow(grid, "grid")?.0;
        lists(vertices, count, cells.cast(), capacity, offsets, |vertex, keep| {
            grid.for_each_vertex_cell(vertex, keep)
        })
    })
}
