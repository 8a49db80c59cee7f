//! The one guard round every exported function: errors and panics become a status and a message.

use std::cell::Cell;
use std::ffi::c_char;
use std::panic::{AssertUnwindSafe, catch_unwind};

use super::*;
use crate::{Error, Result};

const MESSAGE_BYTES: usize = 1024;

// A fixed buffer has no destructor, so it does not keep an unloaded library's code in use.
thread_local!(static MESSAGE: Cell<[u8; MESSAGE_BYTES]> = const { Cell::new([0; MESSAGE_BYTES]) });

pub(crate) fn last_error() -> *const c_char {
    MESSAGE.with(|message| message.as_ptr().cast_const().cast())
}

#[cold]
pub(super) fn fail(status: qd_status, message: &str) -> qd_status {
    let kept = &message.as_bytes()[..message.floor_char_boundary(MESSAGE_BYTES - 1)];
    let mut bytes = [0; MESSAGE_BYTES];
    bytes
        .iter_mut()
        .zip(kept)
        .for_each(|(slot, &byte)| *slot = if byte == 0 { b'?' } else { byte });
    MESSAGE.set(bytes);
    status
}

#[cold]
fn report(outcome: std::thread::Result<Error>) -> qd_status {
    match outcome {
        Ok(error) => {
            let status = match error {
                Error::Invalid(_) => QD_ERROR_INVALID,
                Error::Limit(_) => QD_ERROR_LIMIT,
                Error::OutOfMemory(_) => QD_ERROR_MEMORY,
                Error::Io(_) => QD_ERROR_IO,
                Error::Callback(_) => QD_ERROR_CALLBACK,
            };
            fail(status, &error.to_string())
        }
        Err(panic) => {
            let cause = panic
                .downcast_ref::<String>()
                .map(String::as_str)
                .or(panic.downcast_ref().copied());
            fail(
                QD_ERROR_INTERNAL,
                &format!("a bug in quadrille; please report it: {}", cause.unwrap_or("a panic")),
            )
        }
    }
}

/// Runs the body of an exported function.
#[inline]
pub(crate) fn guard(body: impl FnOnce() -> Result<()>) -> qd_status {
    match catch_unwind(AssertUnwindSafe(body)) {
        Ok(Ok(())) => QD_OK,
        Ok(Err(error)) => report(Ok(error)),
        Err(panic) => report(Err(panic)),
    }
}

/// Runs a body that gives one plain value. `out` is checked first, and is untouched on failure.
#[inline]
pub(crate) unsafe fn answer<T>(out: *mut T, body: impl FnOnce() -> Result<T>) -> qd_status {
    guard(|| {
        let out = unsafe { output(out, "out") }?;
        out.write(body()?);
        Ok(())
    })
}

/// Runs a body that makes a handle. On failure `*out` is NULL.
#[inline]
pub(crate) unsafe fn produce<H>(out: *mut *mut H, body: impl FnOnce() -> Result<H>) -> qd_status {
    unsafe {
        clear(out);
        answer(out, || body().map(into_handle))
    }
}

/// Sets an optional `*out` to NULL, before the work that may fill it.
pub(crate) unsafe fn clear<H>(out: *mut *mut H) {
    if !out.is_null() {
        unsafe { out.write(std::ptr::null_mut()) };
    }
}

/// Hands a further handle to a caller that asked for it with a non-NULL `out`.
pub(crate) unsafe fn offer<H>(out: *mut *mut H, handle: H) {
    if !out.is_null() {
        unsafe { out.write(into_handle(handle)) };
    }
}

fn into_handle<H>(handle: H) -> *mut H {
    Box::into_raw(Box::new(handle))
}

/// Frees a handle, if it is not NULL.
pub(crate) unsafe fn release<H>(handle: *mut H) {
    if !handle.is_null() {
        guard(|| {
            drop(unsafe { Box::from_raw(handle) });
            Ok(())
        });
    }
}
