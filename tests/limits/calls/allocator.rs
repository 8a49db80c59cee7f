//! An allocator that refuses large blocks on request, as a system that is out of memory does.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

static LARGE: AtomicUsize = AtomicUsize::new(usize::MAX);
static ALLOWED: AtomicUsize = AtomicUsize::new(0);

/// From now on, refuses all but the next `allowed` blocks of `bytes` or more.
pub fn refuse(bytes: usize, allowed: usize) {
    ALLOWED.store(allowed, Relaxed);
    LARGE.store(bytes, Relaxed);
}

fn grant(size: usize, allocate: impl FnOnce() -> *mut u8) -> *mut u8 {
    let spend = || ALLOWED.fetch_update(Relaxed, Relaxed, |left| left.checked_sub(1)).is_ok();
    if size < LARGE.load(Relaxed) || spend() { allocate() } else { std::ptr::null_mut() }
}

struct Refusing;

#[global_allocator]
static ALLOCATOR: Refusing = Refusing;

// SAFETY: each call goes to the system's allocator unchanged, or fails with NULL.
unsafe impl GlobalAlloc for Refusing {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        grant(layout.size(), || unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        grant(layout.size(), || unsafe { System.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        let asked = if size > layout.size() { size } else { 0 };
        grant(asked, || unsafe { System.realloc(block, layout, size) })
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { System.dealloc(block, layout) }
    }
}
