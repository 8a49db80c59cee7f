//! From C's pointers and integers to Rust's references, slices and enums, and back.

use std::mem::MaybeUninit;

use super::*;
use crate::{Axes, Error, Result, check, limits};

#[inline]
fn usable<T>(pointer: *const T, name: &str) -> Result<()> {
    // Out of line, since every exported function has several of these checks.
    #[cold]
    #[inline(never)]
    fn refusal(name: &str, address: usize, alignment: usize) -> String {
        match address {
            0 => format!("{name} is NULL; pass a valid pointer"),
            _ => format!("{name} is not aligned to {alignment} bytes"),
        }
    }
    if pointer.is_null() || !pointer.is_aligned() {
        return Err(Error::Invalid(refusal(name, pointer.addr(), align_of::<T>())));
    }
    Ok(())
}

/// A handle or a struct to read.
#[inline]
pub(crate) unsafe fn borrow<'a, T>(pointer: *const T, name: &str) -> Result<&'a T> {
    usable(pointer, name).map(|()| unsafe { &*pointer })
}

/// A handle to change.
#[inline]
pub(crate) unsafe fn borrow_mut<'a, T>(pointer: *mut T, name: &str) -> Result<&'a mut T> {
    usable(pointer, name).map(|()| unsafe { &mut *pointer })
}

/// A place for one result. Take it before the work, so that a failure changes nothing.
#[inline]
pub(crate) unsafe fn output<'a, T>(pointer: *mut T, name: &str) -> Result<&'a mut MaybeUninit<T>> {
    unsafe { borrow_mut(pointer.cast(), name) }
}

/// An array to read. Cast the pointer to pick the item, such as `f32` triples to `Vec3`.
#[inline]
pub(crate) unsafe fn slice<'a, T>(pointer: *const T, count: usize, name: &str) -> Result<&'a [T]> {
    if count == 0 {
        return Ok(&[]);
    }
    usable_array(pointer, count, name)
        .map(|()| unsafe { std::slice::from_raw_parts(pointer, count) })
}

/// An array to fill.
#[inline]
pub(crate) unsafe fn slice_mut<'a, T>(
    pointer: *mut T,
    count: usize,
    name: &str,
) -> Result<&'a mut [T]> {
    if count == 0 {
        return Ok(&mut []);
    }
    usable_array(pointer, count, name)
        .map(|()| unsafe { std::slice::from_raw_parts_mut(pointer, count) })
}

#[inline]
fn usable_array<T>(pointer: *const T, count: usize, name: &str) -> Result<()> {
    #[cold]
    #[inline(never)]
    fn refusal(name: &str, count: usize, limit: usize) -> String {
        format!("{name} has {count} items, past the limit of {limit}; pass fewer at a time")
    }
    let limit = limits::MAX_ARRAY_ITEMS.min(isize::MAX as usize / size_of::<T>());
    if count > limit {
        return Err(Error::Limit(refusal(name, count, limit)));
    }
    usable(pointer, name)
}

/// Copies a list of unknown length: at most `capacity` items to `out`, and its full length to `count`.
#[inline]
pub(crate) unsafe fn give<T>(
    items: impl IntoIterator<Item = T>,
    out: *mut T,
    capacity: usize,
    count: *mut usize,
) -> Result<()> {
    let (out, count) = unsafe {
        (
            slice_mut(out.cast::<MaybeUninit<T>>(), capacity, "the output array")?,
            output(count, "count")?,
        )
    };
    let mut items = items.into_iter();
    let written = out
        .iter_mut()
        .zip(&mut items)
        .map(|(slot, item)| slot.write(item))
        .fold(0, |sum, _| sum + 1);
    count.write(written + items.count());
    Ok(())
}

/// Lends a list that a handle keeps, to a caller that asked for it or for its length.
pub(crate) unsafe fn lend<T, C>(items: &[T], first: *mut *const C, count: *mut usize) {
    if let Ok(first) = unsafe { output(first, "redraw") } {
        first.write(items.as_ptr().cast());
    }
    if let Ok(count) = unsafe { output(count, "redraw_count") } {
        count.write(items.len());
    }
}

/// UTF-8 text that ends with a zero byte.
pub(crate) unsafe fn string<'a>(pointer: *const std::ffi::c_char, name: &str) -> Result<&'a str> {
    usable(pointer, name)?;
    unsafe { std::ffi::CStr::from_ptr(pointer) }
        .to_str()
        .map_err(|_| invalid!("{name} is not UTF-8"))
}

/// The member of `choices` that an integer stands for.
#[inline]
pub(crate) fn choice<T: Copy>(code: u32, choices: &[T], name: &str) -> Result<T> {
    check::index(name, code, choices.len()).map(|()| choices[code as usize])
}

/// A flag, which is 0 or 1.
#[inline]
pub(crate) fn flag(code: u32, name: &str) -> Result<bool> {
    choice(code, &[false, true], name)
}

/// The axes that a `QD_AXES_` constant names.
#[inline]
pub(crate) fn to_axes(code: qd_axes) -> Result<Axes> {
    choice(
        code,
        &[Axes::Core, Axes::Gltf, Axes::Godot, Axes::Unity, Axes::Godot2d, Axes::Unity2d],
        "axes",
    )
}
