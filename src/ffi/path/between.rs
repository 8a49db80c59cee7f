//! Edges, links and slopes, on either kind of map.

use crate::Result;
use crate::ffi::*;
use crate::path::{Between, Slopes};

/// A `QD_BETWEEN_` constant: one of the numbers that a pair of cells has.
pub type qd_between = u32;
/// 1 for a wall on the edge between two neighbors, and otherwise 0. It holds both ways. Nothing walks
/// or sees through it, and no diagonal step passes its ends.
pub const QD_BETWEEN_WALL: qd_between = 0;
/// What crossing from the first cell to its neighbor adds to the step: 0 at first. Infinity bars it,
/// which makes a one-way step of the way back.
pub const QD_BETWEEN_COST: qd_between = 1;
/// The whole cost of a link, such as a ladder or a portal, from the first cell to any other: 0 or
/// more, or infinity for none.
pub const QD_BETWEEN_LINK: qd_between = 2;

fn to_between(between: qd_between) -> Result<Between> {
    choice(between, &[Between::Wall, Between::Cost, Between::Link], "between")
}

/// Writes nothing unless every pair has a value.
unsafe fn read<Cell: Copy>(
    (pairs, count): (*const [Cell; 2], usize),
    values: *mut f32,
    value: impl Fn([Cell; 2]) -> Result<f32>,
) -> Result<()> {
    unsafe {
        let pairs = slice(pairs, count, "pairs")?;
        fill_found(values, count, "values", |found| {
            found
                .iter_mut()
                .zip(pairs)
                .try_for_each(|(slot, &pair)| value(pair).map(|it| *slot = it))
        })
    }
}

/// Gives each of `count` pairs of cells the matching one of `count` values. `pairs` holds two cells
/// for each. If one is refused, none is set.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_path_map_set_between(
    map: *mut qd_path_map,
    between: qd_between,
    pairs: *const u32,
    values: *const f32,
    count: usize,
) -> qd_status {
    guard(|| unsafe {
        let (pairs, values) =
            (slice(pairs.cast(), count, "pairs")?, slice(values, count, "values")?);
        borrow_mut(map, "map")?.0.set_between(to_between(between)?, pairs, values)
    })
}

/// Writes the value of each of `count` pairs of cells to `values`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_path_map_between(
    map: *const qd_path_map,
    between: qd_between,
    pairs: *const u32,
    count: usize,
    values: *mut f32,
) -> qd_status {
    guard(|| unsafe {
        let (map, between) = (&borrow(map, "map")?.0, to_between(between)?);
        read((pairs.cast(), count), values, |pair| map.between(between, pair))
    })
}

/// Writes at most `capacity` of the pairs whose value was set to `pairs`, two cells for each and in
/// rising order, and how many there are to `*count`. A wall comes once.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_path_map_pairs(
    map: *const qd_path_map,
    between: qd_between,
    pairs: *mut u32,
    capacity: usize,
    count: *mut usize,
) -> qd_status {
    guard(|| unsafe {
        give(borrow(map, "map")?.0.pairs(to_between(between)?)?, pairs.cast(), capacity, count)
    })
}

/// As `qd_path_map_set_between`, by id.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_infinite_map_set_between(
    map: *mut qd_infinite_map,
    between: qd_between,
    pairs: *const qd_cell,
    values: *const f32,
    count: usize,
) -> qd_status {
    guard(|| unsafe {
        let (pairs, values) =
            (slice(pairs.cast(), count, "pairs")?, slice(values, count, "values")?);
        borrow_mut(map, "map")?.0.set_between(to_between(between)?, pairs, values)
    })
}

/// As `qd_path_map_between`, by id.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_infinite_map_between(
    map: *const qd_infinite_map,
    between: qd_between,
    pairs: *const qd_cell,
    count: usize,
    values: *mut f32,
) -> qd_status {
    guard(|| unsafe {
        let (map, between) = (&borrow(map, "map")?.0, to_between(between)?);
        read((pairs.cast(), count), values, |pair| map.between(between, pair))
    })
}

/// As `qd_path_map_pairs`, by id.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_infinite_map_pairs(
    map: *const qd_infinite_map,
    between: qd_between,
    pairs: *mut qd_cell,
    capacity: usize,
    count: *mut usize,
) -> qd_status {
    guard(|| unsafe {
        give(borrow(map, "map")?.0.pairs(to_between(between)?)?, pairs.cast(), capacity, count)
    })
}

/// A limit and a cost for slopes. A step's slope is its rise over its run, between the centers of its
/// cells: 1 is 45 degrees. `qd_slopes_defaults` fills it.
#[derive(Debug, Clone, Copy, PartialEq)]
#[repr(C)]
pub struct qd_slopes {
    /// The steepest step up. The default is infinity.
    pub max_up: f32,
    /// The steepest step down. The default is infinity.
    pub max_down: f32,
    /// What each unit of height that a step climbs adds to its cost. The default is 0.
    pub up_cost: f32,
    /// What each unit of height that it descends adds. The default is 0.
    pub down_cost: f32,
}

unsafe fn to_slopes(options: *const qd_slopes) -> Result<Slopes> {
    let Some(&qd_slopes { max_up, max_down, up_cost, down_cost }) =
        unsafe { optional(options, "options") }?
    else {
        return Ok(Slopes::default());
    };
    Ok(Slopes { max_up, max_down, up_cost, down_cost })
}

/// Fills `*out` with the slopes of a new map, on which any is free.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_slopes_defaults(out: *mut qd_slopes) -> qd_status {
    let Slopes { max_up, max_down, up_cost, down_cost } = Slopes::default();
    unsafe { answer(out, || Ok(qd_slopes { max_up, max_down, up_cost, down_cost })) }
}

/// Sets the limit and the cost of slopes, which do not apply to links. NULL is the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_path_map_set_slopes(
    map: *mut qd_path_map,
    options: *const qd_slopes,
) -> qd_status {
    guard(|| unsafe { borrow_mut(map, "map")?.0.set_slopes(to_slopes(options)?) })
}

/// As `qd_path_map_set_slopes`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_infinite_map_set_slopes(
    map: *mut qd_infinite_map,
    options: *const qd_slopes,
) -> qd_status {
    guard(|| unsafe { borrow_mut(map, "map")?.0.set_slopes(to_slopes(options)?) })
}

/// Gives each cell a height in place of its center's, which is how squares and regular grids get
/// slopes. `count` is the number of cells, or 0 to take the heights away.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_path_map_set_heights(
    map: *mut qd_path_map,
    heights: *const f32,
    count: usize,
) -> qd_status {
    guard(|| unsafe { borrow_mut(map, "map")?.0.set_heights(slice(heights, count, "heights")?) })
}
