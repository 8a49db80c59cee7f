//! What only JavaScript needs: memory to hand arrays over in, and the reason for a panic.

use std::alloc::{Layout, alloc, dealloc};

use super::QD_ERROR_INTERNAL;
use super::guard::fail;

/// A panic does not unwind here: it traps. After this call, `qd_last_error` then says why.
#[unsafe(no_mangle)]
pub extern "C" fn qd_wasm_record_panics() {
    std::panic::set_hook(Box::new(|panic| {
        fail(QD_ERROR_INTERNAL, &panic.to_string());
    }));
}

fn layout(byte_count: usize) -> Option<Layout> {
    Layout::from_size_align(byte_count.max(1), align_of::<u64>()).ok()
}

/// Room for `byte_count` bytes, aligned for any type of the ABI, or NULL.
#[unsafe(no_mangle)]
pub extern "C" fn qd_wasm_allocate(byte_count: usize) -> *mut u8 {
    layout(byte_count).map_or(std::ptr::null_mut(), |layout| unsafe { alloc(layout) })
}

/// Frees what `qd_wasm_allocate(byte_count)` gave.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_wasm_free(bytes: *mut u8, byte_count: usize) {
    if let Some(layout) = layout(byte_count).filter(|_| !bytes.is_null()) {
        unsafe { dealloc(bytes, layout) }
    }
}
