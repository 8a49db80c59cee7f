//! Ways to write a list of answers to the caller's array. None of them writes before a refusal.

use std::mem::MaybeUninit;

use bytemuck::Pod;

use super::convert::{optional_slice_mut, output, slice, slice_mut};
use crate::{Result, memory};

/// The caller's array, which may hold anything so far.
#[inline]
pub(crate) unsafe fn room<'a, T>(out: *mut T, count: usize) -> Result<&'a mut [MaybeUninit<T>]> {
    unsafe { slice_mut(out.cast(), count, "the output array") }
}

/// Writes `count` items.
#[inline]
pub(crate) unsafe fn fill<T>(
    out: *mut T,
    count: usize,
    items: impl Iterator<Item = T>,
) -> Result<()> {
    unsafe { room(out, count) }?
        .iter_mut()
        .zip(items)
        .for_each(|(slot, item)| _ = slot.write(item));
    Ok(())
}

/// Lends `work` room for `count` items. A few need no allocation.
#[inline]
pub(crate) fn with_room<T: Pod>(
    count: usize,
    work: impl FnOnce(&mut [T]) -> Result<()>,
) -> Result<()> {
    if count <= 8 {
        work(&mut [T::zeroed(); 8][..count])
    } else {
        work(&mut memory::zeroed(count)?)
    }
}

/// Writes the `count` items that `find` gives, unless it fails.
#[inline]
pub(crate) unsafe fn fill_found<T: Pod>(
    out: *mut T,
    count: usize,
    name: &str,
    find: impl FnOnce(&mut [T]) -> Result<()>,
) -> Result<()> {
    let out = unsafe { slice_mut(out, count, name) }?;
    with_room(count, |found| find(found).map(|()| out.copy_from_slice(found)))
}

/// Writes what `ask` gives for each of `count` questions. To allocate nothing it asks twice: first to
/// find any refusal, and then to write. So it suits questions that take constant time.
#[inline]
pub(crate) unsafe fn answer_each<Q: Copy, A>(
    (questions, name): (*const Q, &str),
    count: usize,
    answers: *mut A,
    ask: impl Fn(Q) -> Result<A>,
) -> Result<()> {
    let (questions, answers) = unsafe { (slice(questions, count, name)?, room(answers, count)?) };
    questions.iter().skip(1).try_for_each(|&question| ask(question).map(drop))?;
    let mut pairs = questions.iter().zip(answers);
    pairs.try_for_each(|(&question, slot)| ask(question).map(|answer| _ = slot.write(answer)))
}

/// Copies a list of unknown length: at most `capacity` items to `out`, and its full length to `count`.
#[inline]
pub(crate) unsafe fn give<T>(
    items: impl IntoIterator<Item = T>,
    out: *mut T,
    capacity: usize,
    count: *mut usize,
) -> Result<()> {
    let (out, count) = unsafe { (room(out, capacity)?, output(count, "count")?) };
    let mut items = items.into_iter();
    let written = out
        .iter_mut()
        .zip(&mut items)
        .map(|(slot, item)| slot.write(item))
        .fold(0, |sum, _| sum + 1);
    count.write(written + items.count());
    Ok(())
}

/// As [`give`], for cells that each come with a number. The array of those may be NULL.
pub(crate) unsafe fn give_reached<Cell: Copy, N: Copy>(
    reached: &[(Cell, N)],
    cells: *mut Cell,
    (numbers, name): (*mut N, &str),
    capacity: usize,
    count: *mut usize,
) -> Result<()> {
    let numbers = unsafe { optional_slice_mut(numbers, capacity, name) }?;
    unsafe { give(reached.iter().map(|&(cell, _)| cell), cells, capacity, count) }?;
    numbers.iter_mut().zip(reached).for_each(|(slot, &(_, number))| *slot = number);
    Ok(())
}

/// Points the caller at the list of what to redraw, which a handle keeps. Either output may be NULL.
pub(crate) unsafe fn lend_redraw<T, C>(items: &[T], first: *mut *const C, count: *mut usize) {
    if let Ok(first) = unsafe { output(first, "redraw") } {
        first.write(items.as_ptr().cast());
    }
    if let Ok(count) = unsafe { output(count, "redraw_count") } {
        count.write(items.len());
    }
}
