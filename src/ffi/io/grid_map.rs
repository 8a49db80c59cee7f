//! Moving AI maps and scenarios.

use crate::ffi::*;
use crate::io;
use crate::path::Neighbors;

/// One query of a `.scen` file.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
#[repr(C)]
pub struct qd_scenario {
    /// The start cell.
    pub start: u32,
    /// The goal cell.
    pub goal: u32,
    /// The published cost of the cheapest path, with 8 neighbors.
    pub cost: f64,
}

/// Reads a map of squares from the `byte_count` bytes of a Moving AI `.map` file. `neighbors` is 4
/// or 8. Published costs are for 8 and `QD_STEP_DISTANCE`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_path_map_read(
    bytes: *const u8,
    byte_count: usize,
    neighbors: u32,
    step: qd_step,
    out: *mut *mut qd_path_map,
) -> qd_status {
    unsafe {
        produce(out, || {
            let bytes = slice(bytes, byte_count, "bytes")?;
            io::read_grid_map(bytes, Neighbors::try_from(neighbors)?, to_step(step)?)
                .map(qd_path_map)
        })
    }
}

/// Reads the queries for `map` from the `byte_count` bytes of a `.scen` file. It writes at most
/// `capacity` of them to `scenarios`, and how many there are to `*count`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_path_map_read_scenarios(
    map: *const qd_path_map,
    bytes: *const u8,
    byte_count: usize,
    scenarios: *mut qd_scenario,
    capacity: usize,
    count: *mut usize,
) -> qd_status {
    guard(|| unsafe {
        let read = io::read_scenarios(slice(bytes, byte_count, "bytes")?, &borrow(map, "map")?.0)?;
        let read = read.iter().map(|query| qd_scenario {
            start: query.from,
            goal: query.to,
            cost: query.cost,
        });
        give(read, scenarios, capacity, count)
    })
}
