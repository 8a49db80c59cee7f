//! Calling the C ABI as a C program would.
#![allow(unsafe_code)]

use std::mem::MaybeUninit;

use quadrille::Mesh;
use quadrille::ffi::*;
use quadrille::glam::Vec3;

use super::last_error;

#[track_caller]
pub fn ok(status: qd_status) {
    assert_eq!(status, QD_OK, "{}", last_error());
}

/// Holds that a call failed, not by a panic, with a message that contains `words`.
#[track_caller]
pub fn failed(status: qd_status, words: &str) {
    assert!(status != QD_OK && status != QD_ERROR_INTERNAL, "status {status}");
    assert!(last_error().contains(words), "{:?} does not mention {words:?}", last_error());
}

/// The value that a successful call writes.
#[track_caller]
pub fn written<T>(call: impl FnOnce(*mut T) -> qd_status) -> T {
    let mut value = MaybeUninit::uninit();
    ok(call(value.as_mut_ptr()));
    unsafe { value.assume_init() }
}

/// The handle that a successful call makes.
#[track_caller]
pub fn made<H>(call: impl FnOnce(*mut *mut H) -> qd_status) -> *mut H {
    let handle = written(call);
    assert!(!handle.is_null());
    handle
}

/// A handle to the positions and the cells of a mesh.
pub fn to_c(mesh: &Mesh) -> *mut qd_mesh {
    let (points, corners, offsets) = (mesh.positions(), mesh.corners(), mesh.cells().offsets());
    made(|out| unsafe {
        qd_mesh_new(
            points.as_ptr().cast(),
            points.len(),
            corners.as_ptr(),
            corners.len(),
            offsets.as_ptr(),
            mesh.cell_count(),
            out,
        )
    })
}

/// Copies some bytes, and frees them.
pub fn take_bytes(bytes: *mut qd_bytes) -> Vec<u8> {
    unsafe {
        let copy = std::slice::from_raw_parts(qd_bytes_data(bytes), qd_bytes_count(bytes)).to_vec();
        qd_bytes_free(bytes);
        copy
    }
}

pub fn positions(mesh: *const qd_mesh) -> Vec<Vec3> {
    unsafe {
        std::slice::from_raw_parts(qd_mesh_positions(mesh).cast(), qd_mesh_vertex_count(mesh))
    }
    .to_vec()
}

/// The tables of the step that made a mesh, for its vertices and its cells.
pub fn trace(mesh: *const qd_mesh) -> [Vec<u32>; 2] {
    let trace = written(|out| unsafe { qd_mesh_trace(mesh, out) });
    [(trace.vertices, trace.vertex_count), (trace.cells, trace.cell_count)]
        .map(|(table, count)| unsafe { std::slice::from_raw_parts(table, count) }.to_vec())
}
