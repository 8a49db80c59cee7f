//! From C's pointers and integers to Rust's references, slices and enums.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use super::*;
use crate::{Axes, Error, Result, check, limits, memory};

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

/// As [`borrow`], for a pointer that may be NULL.
#[inline]
pub(crate) unsafe fn optional<'a, T>(pointer: *const T, name: &str) -> Result<Option<&'a T>> {
    (!pointer.is_null()).then(|| unsafe { borrow(pointer, name) }).transpose()
}

/// As [`output`], for a pointer that may be NULL.
#[inline]
pub(crate) unsafe fn optional_output<'a, T>(
    pointer: *mut T,
    name: &str,
) -> Result<Option<&'a mut MaybeUninit<T>>> {
    (!pointer.is_null()).then(|| unsafe { output(pointer, name) }).transpose()
}

/// As [`slice_mut`], where NULL is an empty array.
#[inline]
pub(crate) unsafe fn optional_slice_mut<'a, T>(
    pointer: *mut T,
    count: usize,
    name: &str,
) -> Result<&'a mut [T]> {
    unsafe { slice_mut(pointer, if pointer.is_null() { 0 } else { count }, name) }
}

/// A copy of `count` bytes, each of which is 0 for an open cell, as flags.
pub(crate) unsafe fn to_walls(walls: *const u8, count: usize) -> Result<Vec<bool>> {
    memory::collect(unsafe { slice(walls, count, "walls") }?.iter().map(|&wall| wall != 0))
}

/// UTF-8 text that ends with a zero byte.
pub(crate) unsafe fn string<'a>(pointer: *const c_char, name: &str) -> Result<&'a str> {
    usable(pointer, name)?;
    unsafe { std::ffi::CStr::from_ptr(pointer) }
        .to_str()
        .map_err(|_| invalid!("{name} is not UTF-8"))
}

/// As [`string`], for a pointer that may be NULL.
pub(crate) unsafe fn optional_string<'a>(
    text: *const c_char,
    name: &str,
) -> Result<Option<&'a str>> {
    (!text.is_null()).then(|| unsafe { string(text, name) }).transpose()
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
