//! Each function is tried in a confined process of its own. The test's process never enters the
//! library, so none of the library's locks is held when it forks.

use std::cell::Cell;
use std::ffi::CStr;
use std::fs::{self, File};
use std::os::fd::AsRawFd;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::ExitStatus;

use quadrille::ffi::*;

use crate::calls::{Driver, FUNCTIONS, Function, GRIDS, Name, Pool, allocator};
use crate::{assert_none, confine, in_parallel, start_clock};

/// How a copy of this process ends that runs `work` and exits with its result.
fn in_child(work: impl FnOnce() -> i32) -> ExitStatus {
    // SAFETY: no other thread is in the library, and the child never returns, even by a panic.
    let child = unsafe { libc::fork() };
    assert!(child >= 0);
    if child == 0 {
        let code = std::panic::catch_unwind(std::panic::AssertUnwindSafe(work));
        let code = code.unwrap_or_else(|panic| {
            note(panic.downcast_ref::<String>().map_or("a panic", String::as_str));
            101
        });
        unsafe { libc::_exit(code) }
    }
    let mut raw = 0;
    assert_eq!(unsafe { libc::waitpid(child, &raw mut raw, 0) }, child);
    ExitStatus::from_raw(raw)
}

/// Adds a line to a child's log, whose end is shown if the child fails. `eprintln!` would be captured.
fn note(line: &str) {
    let line = format!("{line}\n");
    // SAFETY: it only reads the line.
    unsafe { libc::write(libc::STDERR_FILENO, line.as_ptr().cast(), line.len()) };
}

/// Makes a call, which must end in time with a result, or with a refusal and a message.
fn answer(call: &dyn Fn() -> qd_status) -> qd_status {
    start_clock();
    let status = call();
    let message = unsafe { CStr::from_ptr(qd_last_error()) };
    let is_refusal = status < QD_ERROR_INTERNAL && !message.is_empty();
    assert!(status == QD_OK || is_refusal, "status {status}: {message:?}");
    status
}

/// What starts each call's part of a log.
const CALLING: &str = "called";

/// A function, and the kind of grid to give it.
struct Case<'a> {
    function: &'a Function,
    folder: &'a Path,
    grid: usize,
    /// Whether the function has asked for a grid. If not, the other kinds are skipped.
    took_grid: &'a Cell<bool>,
}

impl Case<'_> {
    fn call(&self, driver: &mut dyn Driver, side: u32) {
        self.function.call(driver, side, self.folder, &mut Pool::default());
    }

    /// Notes the call that comes next.
    fn announce(&self, how: &str) {
        let grid = if self.took_grid.get() { GRIDS[self.grid] } else { "no grid" };
        note(&format!("{CALLING} on {grid}, {how}"));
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

/// Runs `test` for each function on each kind of grid. It gives the functions for which `test` was ever
/// true, and fails if one panics or dies.
fn for_each_case(threads: usize, test: impl Fn(&Case) -> bool + Sync) -> Vec<Name> {
    let outcomes = in_parallel(FUNCTIONS, |function| {
        let folder = tempfile::tempdir().unwrap();
        let log = folder.path().join("log");
        let file = File::create(&log).unwrap();
        let end = in_child(|| {
            confine();
            unsafe { libc::dup2(file.as_raw_fd(), libc::STDERR_FILENO) };
            quadrille::threads::set(threads).unwrap();
            let (mut any, took_grid) = (false, Cell::new(false));
            for grid in 0..GRIDS.len() {
                any |= test(&Case { function, folder: folder.path(), grid, took_grid: &took_grid });
                if !took_grid.get() {
                    break;
                }
            }
            any.into()
        });
        if let Some(any @ (0 | 1)) = end.code() {
            return Ok((any == 1).then_some(function.name));
        }
        let log = fs::read_to_string(log).unwrap();
        let last_call = &log[log.rfind(CALLING).unwrap_or(0)..];
        Err(format!("{}: {end}: {last_call}", function.name))
    });
    assert_none(&outcomes.iter().filter_map(|outcome| outcome.clone().err()).collect::<Vec<_>>());
    outcomes.into_iter().flatten().flatten().collect()
}

/// Gives one argument an odd value: the one that comes after `skip` others.
struct OneOdd<'a> {
    case: &'a Case<'a>,
    skip: usize,
    odd: Option<String>,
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
        self.case.announce(self.odd.as_deref().unwrap_or("as usual"));
        let status = answer(call);
        // If the usual arguments failed, the odd ones would not get far.
        let may_fail = self.odd.is_some() || !self.case.is_suited();
        assert!(status == QD_OK || may_fail, "{:?}", unsafe { CStr::from_ptr(qd_last_error()) });
    }
}

#[test]
fn every_function_answers_or_refuses_each_odd_argument() {
    for_each_case(2, |case| {
        // A debug build is slow, so it gives each odd value to the first kind of grid and two others.
        let stride = if cfg!(debug_assertions) && case.grid > 0 { 4 } else { 1 };
        (case.grid % stride..).step_by(stride).any(|skip| {
            let mut driver = OneOdd { case, skip, odd: None };
            case.call(&mut driver, 3);
            driver.odd.is_none()
        })
    });
}

/// Runs out of memory at the first large allocation, then at the second, and so on.
struct Starved<'a> {
    case: &'a Case<'a>,
    was_refused: bool,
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
            self.case.announce(&format!("with {allowed} large blocks"));
            // In a copy, so that each try starts from the same handles and caches.
            let end = in_child(|| {
                answer(&|| {
                    allocator::refuse(Self::LARGE, allowed);
                    call()
                })
            });
            assert!(matches!(end.code(), Some(..QD_ERROR_INTERNAL)), "{end}");
            if end.code() != Some(QD_ERROR_MEMORY) {
                break;
            }
            self.was_refused = true;
        }
    }
}

#[test]
fn every_function_survives_the_failure_of_each_large_allocation() {
    // One thread, since a child has only the one that forked.
    let starved = for_each_case(1, |case| {
        // A debug build is slow, so it tries the first kind of grid, a mesh, and one other.
        let other = case.function.name.len() % GRIDS.len();
        if cfg!(debug_assertions)
            && !["organic", "a mesh", GRIDS[other]].contains(&GRIDS[case.grid])
        {
            return false;
        }
        let mut driver = Starved { case, was_refused: false };
        case.call(&mut driver, Starved::SIDE);
        driver.was_refused
    });
    assert!(starved.len() >= 50, "only {starved:?} ran out of memory");
}
