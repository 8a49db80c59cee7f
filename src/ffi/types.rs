//! Codes, plain structs and the bytes that many functions share.

use bytemuck::{Pod, Zeroable};

use super::*;

/// `QD_OK` or a `QD_ERROR_` code. After a failure, `qd_last_error` says why.
pub type qd_status = i32;
/// The call succeeded.
pub const QD_OK: qd_status = 0;
/// An argument, or the content of a file, breaks a rule.
pub const QD_ERROR_INVALID: qd_status = 1;
/// The request is past a limit.
pub const QD_ERROR_LIMIT: qd_status = 2;
/// The system refused an allocation.
pub const QD_ERROR_MEMORY: qd_status = 3;
/// A file could not be read or written.
pub const QD_ERROR_IO: qd_status = 4;
/// A callback reported a failure.
pub const QD_ERROR_CALLBACK: qd_status = 5;
/// A bug in the library was caught.
pub const QD_ERROR_INTERNAL: qd_status = 6;

/// Stands for "no cell", "no vertex" or "no corner".
pub const QD_NONE: u32 = 0xFFFF_FFFF;

/// A `QD_AXES_` constant: the axes that a call's points, directions and triangles are in.
pub type qd_axes = u32;
/// The library's own: the ground is XY, +Z is up, and front faces are counter-clockwise.
pub const QD_AXES_CORE: qd_axes = 0;
/// glTF and OBJ: (x, z, -y), counter-clockwise.
pub const QD_AXES_GLTF: qd_axes = 1;
/// Godot in 3D: (x, z, -y), clockwise.
pub const QD_AXES_GODOT: qd_axes = 2;
/// Unity in 3D: (x, z, y), clockwise.
pub const QD_AXES_UNITY: qd_axes = 3;
/// Godot in 2D: (x, -y, z), clockwise.
pub const QD_AXES_GODOT_2D: qd_axes = 4;
/// Unity in 2D: (x, y, -z), clockwise.
pub const QD_AXES_UNITY_2D: qd_axes = 5;

/// A part of a grid that is made and drawn as one. A finite grid is the one chunk (0, 0).
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct qd_chunk {
    /// Grows toward +X, or within 60 degrees of it.
    pub q: i32,
    /// Grows a quarter turn counter-clockwise from `q`, or 60 degrees where chunks are hexagons.
    pub r: i32,
}

/// The lasting name of a cell, fit for a save file.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct qd_cell {
    /// The `q` of the chunk that it belongs to.
    pub q: i32,
    /// The `r` of that chunk.
    pub r: i32,
    /// Its number within that chunk, which is no index into a mesh; `QD_NONE` for none.
    pub index: u32,
}

/// The lasting name of a vertex, fit for a save file.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct qd_vertex {
    /// The `q` of the chunk that it belongs to.
    pub q: i32,
    /// The `r` of that chunk.
    pub r: i32,
    /// Its number within that chunk, which is no index into a mesh; `QD_NONE` for none.
    pub index: u32,
}

/// An edge, as one of its cells sees it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct qd_edge {
    /// The cell.
    pub cell: qd_cell,
    /// Which of its sides: side `k` starts at its corner `k`.
    pub side: u32,
}

/// An array of bytes that the library made, such as a file's. Free it with `qd_bytes_free`.
pub struct qd_bytes(pub(crate) Vec<u8>);

impl qd_bytes {
    /// UTF-8 with a line for each item.
    pub(crate) fn lines(items: &[impl std::fmt::Display]) -> Self {
        Self(items.iter().flat_map(|item| format!("{item}\n").into_bytes()).collect())
    }
}

/// The number of bytes; 0 for NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_bytes_count(bytes: *const qd_bytes) -> usize {
    unsafe { bytes.as_ref() }.map_or(0, |bytes| bytes.0.len())
}

/// The bytes, borrowed; NULL for NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_bytes_data(bytes: *const qd_bytes) -> *const u8 {
    unsafe { bytes.as_ref() }.map_or(std::ptr::null(), |bytes| bytes.0.as_ptr())
}

/// Frees an array of bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_bytes_free(bytes: *mut qd_bytes) {
    unsafe { release(bytes) }
}
