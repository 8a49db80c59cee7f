//! Each call is made in a confined process of its own.

use std::ffi::CStr;
use std::io::{Read, Write};
use std::os::fd::AsRawFd;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::sync::{Mutex, PoisonError};

use quadrille::ffi::*;

use crate::calls::{Driver, FUNCTIONS, Function, Name, Pool, allocator};
use crate::{assert_none, confine};

/// The status of a call if it is a result or a refusal with a message, and otherwise what happened.
fn in_child(call: impl Fn() -> qd_status) -> Result<qd_status, String> {
    let (mut reader, mut writer) = std::io::pipe().unwrap();
    // SAFETY: no other thread is in the library (see `for_each_function`), and the child never returns.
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

/// Holds that `test` finds no fault in any function.
fn for_each_function(mut test: impl FnMut(&Function, &std::path::Path) -> Vec<String>) {
    // A child has only the thread that forked, so no other may hold one of the library's locks.
    static TURN: Mutex<()> = Mutex::new(());
    let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
    quadrille::threads::set(1).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let mut faults = Vec::new();
    for function in FUNCTIONS {
        let found = test(function, folder.path());
        println!("{}: {found:?}", function.name);
        faults.extend(found.iter().map(|fault| format!("{}: {fault}", function.name)));
    }
    assert_none(&faults);
}

/// Gives one argument an odd value: the one that comes after `skip` others.
struct OneOdd {
    skip: usize,
    odd: Option<String>,
    outcome: Result<qd_status, String>,
}

impl Driver for OneOdd {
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

    fn wants_large(&self) -> bool {
        true
    }

    fn run(&mut self, call: &dyn Fn() -> qd_status) {
        let usual = self.odd.is_none();
        self.outcome = in_child(|| {
            qd_set_threads(2);
            // If the usual arguments failed, the odd ones would not get far.
            let status = call();
            if usual && status != QD_OK { QD_ERROR_INTERNAL } else { status }
        });
    }
}

#[test]
fn every_function_answers_or_refuses_each_odd_argument() {
    for_each_function(|function, folder| {
        let mut faults = Vec::new();
        for skip in 0.. {
            let mut driver = OneOdd { skip, odd: None, outcome: Err("not called".into()) };
            function.call(&mut driver, 3, folder, &mut Pool::default());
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
#[derive(Default)]
struct Starved {
    refusals: usize,
    fault: Option<String>,
}

impl Starved {
    /// More than any buffer of a fixed size, and less than four bytes for each cell.
    const LARGE: usize = 150_000;
    const SIDE: u32 = 200;
}

impl Driver for Starved {
    fn pick(&mut self, _: Name, _: usize, _: &dyn Fn(usize) -> String) -> Option<usize> {
        None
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

#[test]
fn every_function_survives_the_failure_of_each_large_allocation() {
    let mut starved = 0;
    for_each_function(|function, folder| {
        let mut driver = Starved::default();
        function.call(&mut driver, Starved::SIDE, folder, &mut Pool::default());
        starved += usize::from(driver.refusals > 0);
        driver.fault.into_iter().collect()
    });
    assert!(starved >= 50, "only {starved} functions ran out of memory");
}
