//! The materials and objects of a mesh.

use std::ffi::c_char;
use std::ptr::null;

use crate::ffi::*;

/// Cells in a row that have one material: an engine's submesh or surface. Its texts are UTF-8 with
/// no zero at the end. They and the picture are borrowed from the mesh, and NULL where there is none.
#[derive(Debug, Clone, Copy, PartialEq)]
#[repr(C)]
pub struct qd_material_run {
    /// The number of the material, which steps keep; `QD_NONE` for cells without one.
    pub index: u32,
    /// The first cell.
    pub first_cell: u32,
    /// The number of cells.
    pub cell_count: u32,
    /// The first of their triangles.
    pub first_triangle: u32,
    /// The number of their triangles.
    pub triangle_count: u32,
    /// Linear red, green and blue, and the opacity, from 0 to 1; white without a material.
    pub color: [f32; 4],
    /// The material's name.
    pub name: *const c_char,
    /// The number of bytes in `name`.
    pub name_length: usize,
    /// The path of its texture as the model's file gives it, or the name of an embedded one. It is
    /// somebody else's text, so check it before you open it.
    pub texture_path: *const c_char,
    /// The number of bytes in `texture_path`.
    pub texture_path_length: usize,
    /// The texture's PNG or JPEG file, if it was embedded or lay in the model's folder.
    pub texture_bytes: *const u8,
    /// The number of bytes in `texture_bytes`.
    pub texture_byte_count: usize,
}

/// Cells in a row that belong to one object.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[repr(C)]
pub struct qd_object_run {
    /// The number of the object, which steps keep; `QD_NONE` for cells outside all.
    pub index: u32,
    /// The first cell.
    pub first_cell: u32,
    /// The number of cells.
    pub cell_count: u32,
    /// The object's name as UTF-8 with no zero at the end, borrowed from the mesh; or NULL.
    pub name: *const c_char,
    /// The number of bytes in `name`.
    pub name_length: usize,
}

fn start_and_length<C>(bytes: Option<&impl AsRef<[u8]>>) -> (*const C, usize) {
    bytes.map_or((null(), 0), |bytes| (bytes.as_ref().as_ptr().cast(), bytes.as_ref().len()))
}

/// The mesh as an engine draws it. A vertex whose corners differ in color, normal or UV gets a copy
/// for each further side, after the last vertex, so `qd_mesh_fill` loses nothing. Cells are sorted by
/// material, so each has one run. The trace has the old index of each vertex and of each cell. Free
/// `*out` with `qd_mesh_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_mesh_split_for_drawing(
    mesh: *const qd_mesh,
    out: *mut *mut qd_mesh,
) -> qd_status {
    unsafe { produce(out, || Ok(borrow(mesh, "mesh")?.0.split_for_drawing_traced()?.into())) }
}

/// Lists the runs of cells with one material, in order; together they are all cells. It writes at
/// most `capacity` of them, and their full number to `*count`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_mesh_material_runs(
    mesh: *const qd_mesh,
    runs: *mut qd_material_run,
    capacity: usize,
    count: *mut usize,
) -> qd_status {
    guard(|| unsafe {
        let mesh = &borrow(mesh, "mesh")?.0;
        let all = mesh.material_runs().map(|run| {
            let material = mesh.materials().get(run.index as usize);
            let texture = material.and_then(|material| material.texture.as_ref());
            let (name, name_length) = start_and_length(material.map(|material| &material.name));
            let (texture_path, texture_path_length) =
                start_and_length(texture.map(|texture| &texture.path));
            let (texture_bytes, texture_byte_count) =
                start_and_length(texture.and_then(|it| it.bytes.as_deref()));
            qd_material_run {
                index: run.index,
                first_cell: run.cells.start,
                cell_count: run.cells.len() as u32,
                first_triangle: run.triangles.start as u32,
                triangle_count: run.triangles.len() as u32,
                color: material.map_or([1.0; 4], |material| material.color.into()),
                name,
                name_length,
                texture_path,
                texture_path_length,
                texture_bytes,
                texture_byte_count,
            }
        });
        give(all, runs, capacity, count)
    })
}

/// As `qd_mesh_material_runs`, for the runs of cells that belong to one object.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_mesh_object_runs(
    mesh: *const qd_mesh,
    runs: *mut qd_object_run,
    capacity: usize,
    count: *mut usize,
) -> qd_status {
    guard(|| unsafe {
        let mesh = &borrow(mesh, "mesh")?.0;
        let all = mesh.object_runs().map(|run| {
            let (name, name_length) = start_and_length(mesh.objects().get(run.index as usize));
            let (first_cell, cell_count) = (run.cells.start, run.cells.len() as u32);
            qd_object_run { index: run.index, first_cell, cell_count, name, name_length }
        });
        give(all, runs, capacity, count)
    })
}
