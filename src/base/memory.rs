//! Allocation that fails with an error. `Vec` aborts instead, and takes the user's editor with it.
//!
//! Every buffer whose size depends on input comes from here.

use std::mem::MaybeUninit;

use bytemuck::Zeroable;

use crate::{Error, Result, threads};

const HUGE_PAGE: usize = 2 << 20;

fn refused<T>(count: usize) -> Error {
    Error::OutOfMemory(count.saturating_mul(size_of::<T>()))
}

/// An empty vector with room for exactly `count` items.
pub fn with_capacity<T>(count: usize) -> Result<Vec<T>> {
    let mut items = Vec::new();
    items.try_reserve_exact(count).map_err(|_| refused::<T>(count))?;
    prefer_huge_pages(&items);
    Ok(items)
}

/// `count` zeros. Large buffers come zeroed from the system, so this writes nothing.
pub fn zeroed<T: Zeroable>(count: usize) -> Result<Vec<T>> {
    let items = bytemuck::allocation::try_zeroed_vec(count).map_err(|()| refused::<T>(count))?;
    prefer_huge_pages(&items);
    Ok(items)
}

/// As [`zeroed`], for a buffer that all threads will fill: they share the clearing too.
///
/// Otherwise the caller alone would clear memory that is used again. And new memory is cleared a huge
/// page at a time, while all jobs that write to that page wait.
#[allow(unsafe_code)]
pub(crate) fn zeroed_by_all<T: Zeroable + Send>(count: usize) -> Result<Vec<T>> {
    if count.saturating_mul(size_of::<T>()) < 2 * HUGE_PAGE || threads::at_hand() == 1 {
        return zeroed(count);
    }
    let mut items = with_capacity(count)?;
    let pages = items.spare_capacity_mut()[..count].chunks_mut(HUGE_PAGE.div_ceil(size_of::<T>()));
    threads::for_each(pages, |page| {
        page.fill_with(MaybeUninit::zeroed);
        Ok(())
    })?;
    // SAFETY: every job has run, so the first `count` items are zeros, which are valid for `T`.
    unsafe { items.set_len(count) };
    Ok(items)
}

/// `count` copies of `value`.
pub fn filled<T: Clone>(count: usize, value: T) -> Result<Vec<T>> {
    let mut items = with_capacity(count)?;
    items.resize(count, value);
    Ok(items)
}

/// A copy of `items`.
pub fn copy<T: Clone>(items: &[T]) -> Result<Vec<T>> {
    let mut copy = with_capacity(items.len())?;
    copy.extend_from_slice(items);
    Ok(copy)
}

/// The items of an iterator that knows its length.
pub fn collect<T>(items: impl ExactSizeIterator<Item = T>) -> Result<Vec<T>> {
    let mut collected = with_capacity(items.len())?;
    collected.extend(items);
    Ok(collected)
}

/// Makes room for `more` items, growing as `Vec` does.
#[inline]
pub fn reserve<T>(items: &mut Vec<T>, more: usize) -> Result<()> {
    #[cold]
    fn grow<T>(items: &mut Vec<T>, more: usize) -> Result<()> {
        items.try_reserve(more).map_err(|_| refused::<T>(items.len().saturating_add(more)))?;
        prefer_huge_pages(items);
        Ok(())
    }
    if items.capacity() - items.len() >= more { Ok(()) } else { grow(items, more) }
}

/// Makes room for `more` entries in a hash table.
#[inline]
pub fn reserve_table<K: Eq + std::hash::Hash, V>(
    table: &mut foldhash::HashMap<K, V>,
    more: usize,
) -> Result<()> {
    table.try_reserve(more).map_err(|_| refused::<(K, V)>(table.len().saturating_add(more)))
}

/// Appends one item.
#[inline]
pub fn push<T>(items: &mut Vec<T>, item: T) -> Result<()> {
    reserve(items, 1)?;
    items.push(item);
    Ok(())
}

/// Sets the length of a reused buffer. Items that it already held keep their values.
pub fn resize<T: Clone>(items: &mut Vec<T>, count: usize, value: T) -> Result<()> {
    reserve(items, count.saturating_sub(items.len()))?;
    items.resize(count, value);
    Ok(())
}

/// Cuts the next `count` items off a buffer that was sized for all its parts.
#[inline]
pub(crate) fn take<'a, T>(rest: &mut &'a mut [T], count: usize) -> &'a mut [T] {
    rest.split_off_mut(..count).expect("the buffer was sized for every part")
}

/// Starts to bring `items[index]` into the cache. An index out of range does no harm.
#[inline(always)]
#[allow(unsafe_code)]
pub(crate) fn prefetch<T>(items: &[T], index: usize) {
    let _address = items.as_ptr().wrapping_add(index);
    // SAFETY: a prefetch is only a hint: it changes nothing, and faults at no address.
    #[cfg(all(target_arch = "x86_64", not(miri)))]
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(_address.cast());
    }
    // SAFETY: the same.
    #[cfg(all(target_arch = "aarch64", not(miri)))]
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) _address, options(nostack, readonly, preserves_flags));
    }
}

/// First touching a large buffer in 4 KiB pages costs more than most steps spend on filling it.
#[cfg(all(target_os = "linux", not(miri)))]
#[allow(unsafe_code)]
fn prefer_huge_pages<T>(items: &Vec<T>) {
    let bytes = items.capacity() * size_of::<T>();
    if bytes >= 2 * HUGE_PAGE {
        // SAFETY: `sysconf` has no precondition. The advice covers the pages that this allocation
        // lies in and changes no content; if the system declines it, nothing happens.
        unsafe {
            let before = items.as_ptr().addr() % libc::sysconf(libc::_SC_PAGESIZE) as usize;
            let start = items.as_ptr().wrapping_byte_sub(before);
            libc::madvise(start.cast_mut().cast(), before + bytes, libc::MADV_HUGEPAGE);
        }
    }
}

#[cfg(not(all(target_os = "linux", not(miri))))]
fn prefer_huge_pages<T>(_: &Vec<T>) {}
