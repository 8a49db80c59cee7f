//! Lines of sight, and the cells that a cell sees.

use glam::DVec3;

use crate::Result;
use crate::ffi::*;
use crate::path::{Sight, View};

/// What hides things besides the walls on cells and edges, which always do, at any height.
/// `qd_view_defaults` fills it.
#[derive(Debug, Clone, Copy, PartialEq)]
#[repr(C)]
pub struct qd_view {
    /// The height of the eye over the point or the cell that looks. With one, hills hide what lies
    /// behind them, and so does the curve of a planet. The default, -1, is none.
    pub eye: f64,
    /// The height of what is looked for. The default, -1, is that of the eye; with another, sight is
    /// not mutual.
    pub target: f64,
    /// 1: the border of the grid and of its holes is a wall, as on a level's navigation mesh. The
    /// default is 0.
    pub border: u32,
}

const NO_HEIGHT: f64 = -1.0;
const DEFAULT_VIEW: qd_view = qd_view { eye: NO_HEIGHT, target: NO_HEIGHT, border: 0 };

unsafe fn to_view<'a>(view: *const qd_view, blocks: *const qd_blocks) -> Result<View<'a>> {
    let view = unsafe { optional(view, "view") }?.unwrap_or(&DEFAULT_VIEW);
    let blocks = unsafe { optional(blocks, "blocks") }?.map(|blocks| &*blocks.blocks);
    let [eye, target] =
        [view.eye, view.target].map(|height| (height != NO_HEIGHT).then_some(height));

    Ok(View { eye, target, blocks, border: flag(view.border, "border")? })
}

/// Fills `*out` with the view in which only walls hide things.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_view_defaults(out: *mut qd_view) -> qd_status {
    unsafe { answer(out, || Ok(DEFAULT_VIEW)) }
}

/// For each of `count` lines, which are two xyz points each, writes to `seen` 1 if the first sees the
/// second and else 0. To touch a wall's corner is to meet it, and a wall that holds either point hides
/// nothing. `view` may be NULL for the defaults. `blocks`, which need an eye, may be NULL for none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_path_map_sees(
    map: *const qd_path_map,
    axes: qd_axes,
    lines: *const f64,
    count: usize,
    view: *const qd_view,
    blocks: *const qd_blocks,
    seen: *mut u8,
) -> qd_status {
    guard(|| unsafe {
        let (axes, lines) = (to_axes(axes)?, slice(lines.cast::<[DVec3; 2]>(), count, "lines")?);
        let line = |index: usize| lines[index].map(|end| axes.to_core(end));
        let map = &borrow(map, "map")?.0;
        map.sees_each(line, to_view(view, blocks)?, slice_mut(seen, count, "seen")?)
    })
}

/// As `qd_path_map_sees`, for points counted from the center of the chunk (`origin_q`, `origin_r`).
/// The sea hides nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_infinite_map_sees(
    map: *const qd_infinite_map,
    axes: qd_axes,
    origin_q: i32,
    origin_r: i32,
    lines: *const f64,
    count: usize,
    view: *const qd_view,
    blocks: *const qd_blocks,
    seen: *mut u8,
) -> qd_status {
    guard(|| unsafe {
        let (map, lines) =
            (&borrow(map, "map")?.0, slice(lines.cast::<[DVec3; 2]>(), count, "lines")?);
        let frame = Frame::new(map.grid(), axes, origin_q, origin_r)?;
        let line = |index: usize| lines[index].map(|end| frame.point(end));
        map.sees_each(line, to_view(view, blocks)?, slice_mut(seen, count, "seen")?)
    })
}

/// The buffers for finding the cells that a cell sees. Keep one for each thread; it serves any number
/// of maps. Free it with `qd_sight_free`.
pub struct qd_sight(Sight);

/// Empty buffers.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_sight_new(out: *mut *mut qd_sight) -> qd_status {
    unsafe { produce(out, || Ok(qd_sight(Sight::new()))) }
}

/// Frees them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_sight_free(sight: *mut qd_sight) {
    unsafe { release(sight) }
}

/// The cells whose centers are within `range` of that of the cell `from` and are seen from it, and the
/// walls there that show it a side, in no particular order. `from` is among them, and may be a wall. It
/// writes at most `capacity` to `cells`, and how many there are to `*count`. `view` and `blocks` are as
/// in `qd_path_map_sees`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_sight_cells(
    sight: *mut qd_sight,
    map: *const qd_path_map,
    from: u32,
    range: f64,
    view: *const qd_view,
    blocks: *const qd_blocks,
    cells: *mut u32,
    capacity: usize,
    count: *mut usize,
) -> qd_status {
    guard(|| unsafe {
        let (sight, map) = (&mut borrow_mut(sight, "sight")?.0, &borrow(map, "map")?.0);
        let seen = sight.cells(map, from, range, to_view(view, blocks)?)?;
        give(seen.iter().copied(), cells, capacity, count)
    })
}

/// As `qd_sight_cells`, on a `qd_infinite_map`. `from` points to one id.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_sight_cells_infinite(
    sight: *mut qd_sight,
    map: *const qd_infinite_map,
    from: *const qd_cell,
    range: f64,
    view: *const qd_view,
    blocks: *const qd_blocks,
    cells: *mut qd_cell,
    capacity: usize,
    count: *mut usize,
) -> qd_status {
    guard(|| unsafe {
        let (sight, map) = (&mut borrow_mut(sight, "sight")?.0, &borrow(map, "map")?.0);
        let from = *borrow(from.cast(), "from")?;
        let seen = sight.cells_infinite(map, from, range, to_view(view, blocks)?)?;
        give(seen.iter().copied(), cells.cast(), capacity, count)
    })
}
