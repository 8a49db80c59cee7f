//! Rules for the solver.

use std::ffi::c_char;

use crate::ffi::*;

/// Reads a book from the `byte_count` bytes of its XML. Unless `subset` is NULL, only the tiles of the
/// subset with that name are kept.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_rule_book_read(
    bytes: *const u8,
    byte_count: usize,
    subset: *const c_char,
    out: *mut *mut qd_rule_book,
) -> qd_status {
    unsafe {
        produce(out, || {
            let bytes = slice(bytes, byte_count, "bytes")?;
            crate::io::read_rules(bytes, optional_string(subset, "subset")?).map(qd_rule_book)
        })
    }
}
