//! Each call is made in a confined process of its own.

use std::cell::Cell;
use std::collections::BTreeSet;
use std::ffi::CStr;
use std::io::{Read, Write};
use std::os::fd::AsRawFd;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::ExitStatus;

use quadrille::ffi::*;

use crate::calls::{Driver, FUNCTIONS, Function, GRIDS, Name, Pool, allocator};
use crate::{assert_none, confine};

/// The status of a call if it is a result or a refusal with a message, and otherwise what happened.
fn in_child(call: impl Fn() -> qd_status) -> Result<qd_status, String> {
    let (mut reader, mut writer) = std::io::pipe().unwrap();
    // SAFETY: no other thread is in the library (there is one test here), and the child never returns.
    let child = unsafe { libc::fork() };
    assert!(child >= 0);
    if child == 0 {
        confine();
        unsafe {
            libc::dup2(writer.as_raw_fd(), libc::STDERR_FILENO);
            let status = call();
            let _ = writer.write_all(CStr::from_ptr(qd_last_error()).to_bytes());
            libc::_exit(status);
        }
    }
    drop(writer);
    let (mut message, mut raw) = (String::new(), 0);
    reader.read_to_string(&mut message).unwrap();
    assert_eq!(unsafe { libc::waitpid(child, &raw mut raw, 0) }, child);
    let end = ExitStatus::from_raw(raw);
    match end.code() {
        Some(QD_OK) => Ok(QD_OK),
        Some(status @ ..QD_ERROR_INTERNAL) if !message.is_empty() => Ok(status),
        _ => Err(format!("{end}: {message}")),
    }
}

/// A function, and the kind of grid to give it.
struct Case<'a> {
    function: &'a Function,
    folder: &'a Path,
    grid: usize,
    took_grid: Cell<bool>,
}

impl Case<'_> {
    fn call(&self, driver: &mut dyn Driver, side: u32) {
        self.function.call(driver, side, self.folder, &mut Pool::default());
    }

    fn grid(&self) -> usize {
        self.took_grid.set(true);
        self.grid
    }

    /// Whether the usual arguments must succeed.
    fn is_suited(&self) -> bool {
        let grid = GRIDS[self.grid];
        let has_quads =
            !matches!(grid, "endless hexes" | "endless triangles" | "wrapped Voronoi cells");
        match self.function.name {
            "qd_grid_coordinates" | "qd_grid_cells_with" => {
                grid.starts_with("endless") || grid == "finite squares"
            }
            "qd_grid_wrapped" => matches!(grid, "organic" | "a user's chunks" | "endless squares"),
            "qd_grid_fit_tiles" | "qd_blocks_corners" => has_quads,
            name if name.starts_with("qd_blocks_mesh") || name.starts_with("qd_blocks_placed") => {
                has_quads
            }
            _ => true,
        }
    }
}

/// Holds that `test` finds no fault in any function, on any kind of grid.
fn for_each_case(mut test: impl FnMut(&Case) -> Vec<String>) {
    quadrille::threads::set(1).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let mut faults = Vec::new();
    for function in FUNCTIONS {
        for (grid, kind) in GRIDS.iter().enumerate() {
            let case = Case { function, folder: folder.path(), grid, took_grid: false.into() };
            let (found, mut name) = (test(&case), function.name.to_owned());
            if case.took_grid.get() {
                name += &format!(" on {kind}");
            }
            println!("{name}: {found:?}");
            faults.extend(found.iter().map(|fault| format!("{name}: {fault}")));
            if !case.took_grid.get() {
                break;
            }
        }
    }
    assert_none(&faults);
}

/// Gives one argument an odd value: the one that comes after `skip` others.
struct OneOdd<'a> {
    case: &'a Case<'a>,
    skip: usize,
    odd: Option<String>,
    outcome: Result<qd_status, String>,
}

impl Driver for OneOdd<'_> {
    fn pick(&mut self, name: Name, count: usize, show: &dyn Fn(usize) -> String) -> Option<usize> {
        if self.odd.is_some() {
            return None;
        }
        if self.skip >= count {
            self.skip -= count;
            return None;
        }
        self.odd = Some(format!("{name} = {}", show(self.skip)));
        Some(self.skip)
    }

    fn grid(&mut self) -> usize {
        self.case.grid()
    }

    fn wants_large(&self) -> bool {
        true
    }

    fn run(&mut self, call: &dyn Fn() -> qd_status) {
        let usual = self.odd.is_none() && self.case.is_suited();
        self.outcome = in_child(|| {
            qd_set_threads(2);
            // If the usual arguments failed, the odd ones would not get far.
            let status = call();
            if usual && status != QD_OK { QD_ERROR_INTERNAL } else { status }
        });
    }
}

fn every_function_answers_or_refuses_each_odd_argument() {
    for_each_case(|case| {
        let mut faults = Vec::new();
        // A debug build is slow, so it gives each odd value to the first kind of grid and two others.
        let stride = if cfg!(debug_assertions) && case.grid > 0 { 4 } else { 1 };
        for skip in (case.grid % stride..).step_by(stride) {
            let mut driver = OneOdd { case, skip, odd: None, outcome: Err("not called".into()) };
            case.call(&mut driver, 3);
            if let Err(fault) = driver.outcome {
                faults.push(format!("{}: {fault}", driver.odd.as_deref().unwrap_or("as usual")));
            }
            if driver.odd.is_none() {
                break;
            }
        }
        faults
    });
}

/// Runs out of memory at the first large allocation, then at the second, and so on.
struct Starved<'a> {
    case: &'a Case<'a>,
    refusals: usize,
    fault: Option<String>,
}

impl Starved<'_> {
    /// More than any buffer of a fixed size, and less than four bytes for each cell.
    const LARGE: usize = 150_000;
    const SIDE: u32 = 200;
}

impl Driver for Starved<'_> {
    fn pick(&mut self, _: Name, _: usize, _: &dyn Fn(usize) -> String) -> Option<usize> {
        None
    }

    fn grid(&mut self) -> usize {
        self.case.grid()
    }

    fn wants_large(&self) -> bool {
        false
    }

    fn run(&mut self, call: &dyn Fn() -> qd_status) {
        // Many blocks come from a loop, so after the first few, ever more are skipped.
        for allowed in std::iter::successors(Some(0), |n| Some(n + 1 + n / 16 * n)) {
            let outcome = in_child(|| {
                allocator::refuse(Self::LARGE, allowed);
                call()
            });
            if outcome != Ok(QD_ERROR_MEMORY) {
                self.fault = outcome.err().map(|fault| format!("block {allowed}: {fault}"));
                break;
            }
            self.refusals += 1;
        }
    }
}

fn every_function_survives_the_failure_of_each_large_allocation() {
    let mut starved = BTreeSet::new();
    for_each_case(|case| {
        let mut driver = Starved { case, refusals: 0, fault: None };
        case.call(&mut driver, Starved::SIDE);
        starved.extend((driver.refusals > 0).then_some(case.function.name));
        driver.fault.into_iter().collect()
    });
    assert!(starved.len() >= 50, "only {starved:?} ran out of memory");
}

/// One test, since a child has only the thread that forked, and no other may hold one of the library's
/// locks. A fork costs by the memory in use, so the sweep that leaves much of it comes last.
#[test]
fn every_function_survives_odd_arguments_and_a_lack_of_memory() {
    every_function_answers_or_refuses_each_odd_argument();
    every_function_survives_the_failure_of_each_large_allocation();
}
