//! Errors, the version and threads.

use std::ffi::c_char;

use super::*;

/// The version of the ABI that this header describes. Compare it with `qd_abi_version()`.
pub const QD_ABI_VERSION: u32 = 2;

/// Why this thread's latest failed call failed: UTF-8, never NULL. It lasts until the thread's next
/// failure.
#[unsafe(no_mangle)]
pub extern "C" fn qd_last_error() -> *const c_char {
    last_error()
}

/// The version of the library's ABI. It rises whenever the layout of a struct changes.
#[unsafe(no_mangle)]
pub extern "C" fn qd_abi_version() -> u32 {
    QD_ABI_VERSION
}

/// Sets the number of threads, at most 256. 0, the default, is all cores. 1 is the caller's only,
/// and joins the workers: call it before unloading the library. No answer depends on the count.
#[unsafe(no_mangle)]
pub extern "C" fn qd_set_threads(count: u32) -> qd_status {
    guard(|| crate::threads::set(count as usize))
}
