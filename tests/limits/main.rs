//! Every command and C function, given odd values and too little memory: each ends with a result or
//! a refusal, never a panic, an abort or a hang.
#![cfg(all(target_os = "linux", feature = "cli"))]
#![allow(unsafe_code)]

mod c_abi;
mod calls;
mod commands;

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// Limits this process to 1 GB of address space, and starts its clock.
fn confine() {
    let limit = |value| libc::rlimit { rlim_cur: value, rlim_max: value };
    // SAFETY: these calls only read their arguments, and may be made after a fork.
    unsafe {
        assert_eq!(libc::setrlimit(libc::RLIMIT_AS, &limit(1 << 30)), 0);
        assert_eq!(libc::setrlimit(libc::RLIMIT_CORE, &limit(0)), 0);
    }
    start_clock();
}

/// Ends this process if it hangs from now on, busy or asleep. A debug build is several times slower.
fn start_clock() {
    let seconds = |tv_sec| libc::timeval { tv_sec, tv_usec: 0 };
    let it_value = seconds(if cfg!(debug_assertions) { 60 } else { 5 });
    let busy = libc::itimerval { it_value, it_interval: seconds(0) };
    // SAFETY: as in `confine`.
    unsafe {
        assert_eq!(libc::setitimer(libc::ITIMER_PROF, &busy, std::ptr::null_mut()), 0);
        libc::alarm(600);
    }
}

/// What `work` gives for each item, in no order. Each core takes the next item when it is free.
fn in_parallel<T: Sync, R: Send>(items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    let next = AtomicUsize::new(0);
    let share =
        || std::iter::from_fn(|| items.get(next.fetch_add(1, Relaxed))).map(&work).collect();
    std::thread::scope(|scope| {
        let cores = std::thread::available_parallelism().unwrap().get().min(4);
        let threads: Vec<_> = (0..cores).map(|_| scope.spawn(share)).collect();
        threads.into_iter().flat_map(|thread| -> Vec<R> { thread.join().unwrap() }).collect()
    })
}

#[track_caller]
fn assert_none(faults: &[String]) {
    assert!(faults.is_empty(), "{} faults:\n{}", faults.len(), faults.join("\n"));
}
