//! Flow fields.

use crate::ffi::*;
use crate::path::FlowField;

/// For every cell, the cost of reaching the nearest goal and the cell to step to next. Free it with
/// `qd_flow_field_free`.
pub struct qd_flow_field(FlowField);

/// The field that leads to the nearest of `count` goals. A goal on a wall counts once it is opened.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_flow_field_new(
    map: *const qd_path_map,
    goals: *const u32,
    count: usize,
    out: *mut *mut qd_flow_field,
) -> qd_status {
    unsafe {
        produce(out, || {
            FlowField::new(&borrow(map, "map")?.0, slice(goals, count, "goals")?).map(qd_flow_field)
        })
    }
}

/// Frees a field.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_flow_field_free(field: *mut qd_flow_field) {
    unsafe { release(field) }
}

/// Makes the field anew for `count` other goals, in the same buffers.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_flow_field_set_goals(
    field: *mut qd_flow_field,
    map: *const qd_path_map,
    goals: *const u32,
    count: usize,
) -> qd_status {
    guard(|| unsafe {
        borrow_mut(field, "field")?
            .0
            .set_goals(&borrow(map, "map")?.0, slice(goals, count, "goals")?)
    })
}

/// Catches up with every change of `map` since the field was made or updated, and repairs only the
/// cells that they affect. After more than 1,024 changes, or given another map, it starts anew.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_flow_field_update(
    field: *mut qd_flow_field,
    map: *const qd_path_map,
) -> qd_status {
    guard(|| unsafe { borrow_mut(field, "field")?.0.update(&borrow(map, "map")?.0) })
}

/// The number of cells; 0 for NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_flow_field_cell_count(field: *const qd_flow_field) -> usize {
    unsafe { field.as_ref() }.map_or(0, |field| field.0.next().len())
}

/// For each cell, the cost of its cheapest path to a goal, or infinity. Borrowed; NULL for NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_flow_field_distances(field: *const qd_flow_field) -> *const f64 {
    unsafe { field.as_ref() }.map_or(std::ptr::null(), |field| field.0.distances().as_ptr())
}

/// For each cell, the next one on that path: itself at a goal, and `QD_NONE` if it has no path.
/// Borrowed; NULL for NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_flow_field_next(field: *const qd_flow_field) -> *const u32 {
    unsafe { field.as_ref() }.map_or(std::ptr::null(), |field| field.0.next().as_ptr())
}
