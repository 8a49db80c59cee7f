//! An allocator that counts what each thread asks for, and can refuse it.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

/// What a piece of work allocated on its own thread.
#[derive(Debug, Clone, Copy)]
pub struct Usage {
    pub allocations: usize,
    /// Bytes still held at the end.
    pub held: isize,
    /// The most bytes held at once.
    pub peak: isize,
}

const UNUSED: Usage = Usage { allocations: 0, held: 0, peak: 0 };

thread_local! {
    static USAGE: Cell<Usage> = const { Cell::new(UNUSED) };
    static LARGEST: Cell<usize> = const { Cell::new(usize::MAX) };
}

pub fn measure<T>(work: impl FnOnce() -> T) -> (T, Usage) {
    USAGE.set(UNUSED);
    (work(), USAGE.get())
}

/// As `measure`, with the library kept to this thread so that all of its work counts.
pub fn on_one_thread<T>(work: impl FnOnce() -> T) -> (T, Usage) {
    super::with_threads(1, || measure(work))
}

/// Runs `work` while this thread's allocations of more than `bytes` fail.
pub fn refusing_over<T>(bytes: usize, work: impl FnOnce() -> T) -> T {
    LARGEST.set(bytes);
    let result = work();
    LARGEST.set(usize::MAX);
    result
}

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        if layout.size() > LARGEST.get() {
            return std::ptr::null_mut();
        }
        let Usage { allocations, held, peak } = USAGE.get();
        let held = held + layout.size() as isize;
        USAGE.set(Usage { allocations: allocations + 1, held, peak: peak.max(held) });
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        USAGE.set(Usage { held: USAGE.get().held - layout.size() as isize, ..USAGE.get() });
        unsafe { System.dealloc(pointer, layout) }
    }
}
