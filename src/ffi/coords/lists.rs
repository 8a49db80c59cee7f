//! Rings, ranges, spirals and lines, and what touches a cell, an edge or a corner.

use arrayvec::ArrayVec;
use glam::IVec2;

use super::kind::Notation;
use crate::coords::{Coord, Corner, Edge};
use crate::ffi::*;
use crate::{Result, check, limits};

/// The cells at exactly a distance, in order round the ring.
pub const QD_AROUND_RING: u32 = 0;
/// The cells at that distance or less, one straight run after another.
pub const QD_AROUND_RANGE: u32 = 1;
/// The same cells from the nearest out: the center, then each ring.
pub const QD_AROUND_SPIRAL: u32 = 2;

/// A cell: its x and y, and a number that is 0.
pub const QD_PART_CELL: u32 = 0;
/// An edge: the x and y of a cell, and the number of its side.
pub const QD_PART_EDGE: u32 = 1;
/// A corner: the x and y of a cell, and the number of its corner. Side `k` starts at corner `k`.
pub const QD_PART_CORNER: u32 = 2;

/// An array, its capacity, and where the length of the whole list goes.
type Room = (*mut i32, usize, *mut usize);

/// As `give`, but it walks only as far as there is room.
unsafe fn give_cells<C: Coord>(
    form: Notation,
    cells: impl ExactSizeIterator<Item = C>,
    (out, capacity, count): Room,
) -> Result<()> {
    let length = check::count("cells in a list", cells.len(), limits::MAX_LISTED_CELLS)?;
    unsafe {
        give(cells.take(capacity).map(|cell| form.write(cell)), out.cast(), capacity, count)?;
        count.write(length);
    }
    Ok(())
}

/// The cells that a `QD_AROUND_` constant names, round the cell (x, y). It writes at most `capacity`
/// pairs, and how many there are to `*count`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_coords_around(
    kind: qd_coords,
    around: u32,
    x: i32,
    y: i32,
    radius: u32,
    results: *mut i32,
    capacity: usize,
    count: *mut usize,
) -> qd_status {
    unsafe fn list<C: Coord>(
        form: Notation,
        around: u32,
        [x, y]: [i32; 2],
        radius: u32,
        room: Room,
    ) -> Result<()> {
        let center: C = form.cell(x, y)?;
        check::index("around", around, 3)?;
        unsafe {
            match around {
                QD_AROUND_RING => give_cells(form, center.ring(radius), room),
                QD_AROUND_RANGE => give_cells(form, center.range(radius), room),
                _ => give_cells(form, center.spiral(radius), room),
            }
        }
    }
    guard(|| unsafe { by_kind!(kind, list(around, [x, y], radius, (results, capacity, count))) })
}

/// A line one cell wide from the cell (x, y) to another, with both ends. It has the same cells from
/// either end. It writes at most `capacity` pairs, and how many there are to `*count`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_coords_line(
    kind: qd_coords,
    x: i32,
    y: i32,
    to_x: i32,
    to_y: i32,
    results: *mut i32,
    capacity: usize,
    count: *mut usize,
) -> qd_status {
    unsafe fn list<C: Coord>(
        form: Notation,
        [x, y, to_x, to_y]: [i32; 4],
        room: Room,
    ) -> Result<()> {
        unsafe { give_cells(form, form.cell::<C>(x, y)?.line_to(form.cell(to_x, to_y)?), room) }
    }
    guard(|| unsafe { by_kind!(kind, list([x, y, to_x, to_y], (results, capacity, count))) })
}

/// For each of `part_count` cells, edges or corners, those of a `wanted` sort that touch it. `part` and
/// `wanted` are `QD_PART_` constants, and each item is three numbers. Every item has equally many
/// answers, and those of a cell or a corner run counter-clockwise. Cells touch across edges, edges at
/// their ends, and corners along edges.
///
/// An edge or a corner may come in under the name of any of its cells, and always goes out under the
/// same one. It writes at most `capacity` items, and how many there are to `*count`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_coords_touching(
    kind: qd_coords,
    part: u32,
    parts: *const i32,
    part_count: usize,
    wanted: u32,
    results: *mut i32,
    capacity: usize,
    count: *mut usize,
) -> qd_status {
    unsafe fn list<C: Coord>(
        form: Notation,
        sorts: [u32; 2],
        parts: &[[i32; 3]],
        (out, capacity, count): Room,
    ) -> Result<()> {
        for &[x, y, number] in parts {
            form.cell::<C>(x, y)?;
            ensure!(
                sorts[0] == QD_PART_CELL || (0..C::SIDES as i32).contains(&number),
                "the number of a side or a corner is {number}; it must be from 0 to {}",
                C::SIDES - 1
            );
        }
        let near = |&[x, y, number]: &[i32; 3]| {
            touching::<C>(form.read(IVec2::new(x, y)), number as usize, sorts)
        };
        let named = |(cell, number)| form.write(cell).extend(number as i32);
        unsafe { give(parts.iter().flat_map(near).map(named), out.cast(), capacity, count) }
    }
    guard(|| unsafe {
        check::index("part", part, 3)?;
        check::index("wanted", wanted, 3)?;
        let parts = slice(parts.cast(), part_count, "parts")?;
        by_kind!(kind, list([part, wanted], parts, (results, capacity, count)))
    })
}

/// What touches one item. The longest list is for a triangle's edge, which meets five others at each end.
fn touching<C: Coord>(
    cell: C,
    number: usize,
    [part, wanted]: [u32; 2],
) -> ArrayVec<(C, usize), 10> {
    let whole = |cell| (cell, 0);
    match (part, wanted) {
        (QD_PART_CELL, QD_PART_CELL) => cell.neighbors().map(whole).collect(),
        (QD_PART_CELL, QD_PART_EDGE) => cell.edges().map(Edge::name).collect(),
        (QD_PART_CELL, _) => cell.corners().map(Corner::name).collect(),
        (QD_PART_EDGE, QD_PART_CELL) => cell.edge(number).cells().into_iter().map(whole).collect(),
        (QD_PART_EDGE, QD_PART_EDGE) => cell.edge(number).neighbors().map(Edge::name).collect(),
        (QD_PART_EDGE, _) => cell.edge(number).corners().into_iter().map(Corner::name).collect(),
        (_, QD_PART_CELL) => cell.corner(number).cells().map(whole).collect(),
        (_, QD_PART_EDGE) => cell.corner(number).edges().map(Edge::name).collect(),
        _ => cell.corner(number).neighbors().map(Corner::name).collect(),
    }
}
