//! What a caller's functions get back with each call.

use std::ffi::c_void;
use std::sync::{Arc, OnceLock};

use super::{QD_OK, qd_status};
use crate::{Error, Result};

/// Frees what `user` points to. It may be called from any thread.
pub type qd_release_fn = Option<unsafe extern "C" fn(user: *mut c_void)>;

pub(crate) struct User {
    pub pointer: *mut c_void,
    release: OnceLock<qd_release_fn>,
}

// SAFETY: the header asks for callbacks that any thread may call.
unsafe impl Send for User {}
unsafe impl Sync for User {}

impl User {
    /// Gives `make` the pointer to share. If `make` succeeds, `release` is called once the last share is
    /// dropped. If it fails, the pointer stays the caller's to free.
    pub fn share<T>(
        pointer: *mut c_void,
        release: qd_release_fn,
        make: impl FnOnce(Arc<Self>) -> Result<T>,
    ) -> Result<T> {
        let user = Arc::new(Self { pointer, release: OnceLock::new() });
        make(Arc::clone(&user)).inspect(|_| _ = user.release.set(release))
    }
}

impl Drop for User {
    fn drop(&mut self) {
        if let Some(Some(release)) = self.release.get() {
            unsafe { release(self.pointer) };
        }
    }
}

/// The error for the status of a caller's function, if it is one. The message ends in the status, by
/// which C# finds the exception that caused it.
pub(crate) fn called(name: &str, status: qd_status) -> Result<()> {
    match status {
        QD_OK => Ok(()),
        _ => Err(Error::Callback(format!("the {name} function failed with status {status}"))),
    }
}
