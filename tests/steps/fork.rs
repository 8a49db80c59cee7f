//! A forked child has the library's pool, but none of its threads.
#![allow(unsafe_code)]

use quadrille::threads;

use super::*;

/// Whether `work` says yes in a child process. A child that hangs is ended by an alarm.
fn in_a_child(work: impl FnOnce() -> bool) -> bool {
    // SAFETY: the child leaves by `_exit`, and so never returns into the test harness.
    unsafe {
        let (child, mut status) = (libc::fork(), -1);
        if child == 0 {
            libc::alarm(60);
            let passed = std::panic::catch_unwind(std::panic::AssertUnwindSafe(work));
            libc::_exit(i32::from(!passed.unwrap_or(false)));
        }
        libc::waitpid(child, &mut status, 0) == child && status == 0
    }
}

#[test]
fn a_child_and_its_own_child_work_after_a_threaded_call() {
    let mesh = quads(40);
    let work = || relaxed(&mesh, Relax { iterations: Some(2), ..Relax::default() });
    support::with_threads(3, || {
        let expected = work();
        assert!(in_a_child(|| work() == expected && in_a_child(|| work() == expected)));
        assert!(in_a_child(|| threads::set(2).is_ok() && work() == expected));
        assert!(work() == expected);
    });
}
