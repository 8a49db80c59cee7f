//! Every command and C function, given odd values and too little memory: each ends with a result or
//! a refusal, never a panic, an abort or a hang.
#![cfg(all(target_os = "linux", feature = "cli"))]
#![allow(unsafe_code)]

mod c_abi;
mod calls;
mod commands;

/// Processor time after which a call counts as hung. A debug build is several times slower.
const SECONDS: libc::rlim_t = if cfg!(debug_assertions) { 60 } else { 5 };

/// Limits this process to 1 GB of address space and to `SECONDS`. One that sleeps for ever ends too.
fn confine() {
    let limit = |value| libc::rlimit { rlim_cur: value, rlim_max: value };
    // SAFETY: these calls only read their arguments, and may be made after a fork.
    unsafe {
        assert_eq!(libc::setrlimit(libc::RLIMIT_AS, &limit(1 << 30)), 0);
        assert_eq!(libc::setrlimit(libc::RLIMIT_CPU, &limit(SECONDS)), 0);
        assert_eq!(libc::setrlimit(libc::RLIMIT_CORE, &limit(0)), 0);
        libc::alarm(600);
    }
}

#[track_caller]
fn assert_none(faults: &[String]) {
    assert!(faults.is_empty(), "{} faults:\n{}", faults.len(), faults.join("\n"));
}
