//! Memory for JavaScript, which has no other way to hand an array to WebAssembly.

use std::alloc::{Layout, alloc, dealloc};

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
