//! Meshes to and from files.

use std::ffi::c_char;
use std::ptr::null;

use bytemuck::cast;

use super::format::{to_bytes, to_format};
use crate::ffi::*;
use crate::io::{self, MeshStyle};
use crate::mesh::Walls;
use crate::{Result, memory};

/// What to write with a mesh, and how its picture looks. An array with a count of 0 is left out.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[repr(C)]
pub struct qd_mesh_style {
    /// Four bytes of RGBA for each cell, in place of the vertices' colors. For pictures and glTF.
    pub cell_colors: *const u8,
    /// The number of colors: 0, or one for each cell.
    pub cell_color_count: usize,
    /// A byte for each cell that is 0 if it is open. Walls are dark in pictures and glTF, and listed
    /// in JSON.
    pub walls: *const u8,
    /// The number of bytes in `walls`: 0, or one for each cell.
    pub wall_count: usize,
    /// Cells to draw a path through, and to list in JSON.
    pub path: *const u32,
    /// The number of cells in `path`.
    pub path_count: usize,
    /// 1 draws a line for each link and a dot on each open cell: 0.
    pub links: u32,
    /// The length of a picture's longer side: 1600.
    pub pixels: u32,
    /// The RGBA behind the mesh: off-white.
    pub background: [u8; 4],
    /// The RGBA of the cells' outlines; a transparent one leaves them out: dark blue-gray.
    pub edges: [u8; 4],
}

/// Fills `*out` with the default style.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_mesh_style_defaults(out: *mut qd_mesh_style) -> qd_status {
    let MeshStyle { links, pixels, background, edges, .. } = MeshStyle::default();
    let style = qd_mesh_style {
        cell_colors: null(),
        cell_color_count: 0,
        walls: null(),
        wall_count: 0,
        path: null(),
        path_count: 0,
        links: links.into(),
        pixels,
        background: cast(background),
        edges: cast(edges),
    };
    unsafe { answer(out, || Ok(style)) }
}

unsafe fn with_style<T>(
    style: *const qd_mesh_style,
    write: impl FnOnce(&MeshStyle) -> Result<T>,
) -> Result<T> {
    if style.is_null() {
        return write(&MeshStyle::default());
    }
    unsafe {
        let style = borrow(style, "style")?;
        let colors = slice(style.cell_colors.cast(), style.cell_color_count, "cell_colors")?;
        let walls = slice(style.walls, style.wall_count, "walls")?;
        let walls = Walls::from(memory::collect(walls.iter().map(|&wall| wall != 0))?);
        write(&MeshStyle {
            cell_colors: (!colors.is_empty()).then_some(colors),
            walls: (style.wall_count > 0).then_some(&walls),
            links: flag(style.links, "links")?,
            path: slice(style.path, style.path_count, "path")?,
            pixels: style.pixels,
            background: cast(style.background),
            edges: cast(style.edges),
        })
    }
}

/// Reads the Wavefront OBJ file at a UTF-8 path, and turns it from Y up to the core's axes. An error
/// names its line. Free `*out` with `qd_mesh_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_mesh_load(path: *const c_char, out: *mut *mut qd_mesh) -> qd_status {
    unsafe { produce(out, || Ok(io::load_obj(string(path, "path")?)?.into())) }
}

/// As `qd_mesh_load`, from the `byte_count` bytes of the file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_mesh_read(
    bytes: *const u8,
    byte_count: usize,
    out: *mut *mut qd_mesh,
) -> qd_status {
    unsafe { produce(out, || Ok(io::read_obj(slice(bytes, byte_count, "bytes")?)?.into())) }
}

/// Writes a mesh to a .png, .svg, .obj, .glb or .json file; a failure leaves the old file whole. A
/// flat mesh is pictured from above, and any other shaded, from an angle. A NULL `style` is the default.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_mesh_save(
    mesh: *const qd_mesh,
    style: *const qd_mesh_style,
    path: *const c_char,
) -> qd_status {
    guard(|| unsafe {
        let (mesh, path) = (&borrow(mesh, "mesh")?.0, string(path, "path")?);
        with_style(style, |style| io::save_mesh(mesh, style, path))
    })
}

/// As `qd_mesh_save`, to memory. Free `*out` with `qd_bytes_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_mesh_encode(
    mesh: *const qd_mesh,
    style: *const qd_mesh_style,
    format: qd_format,
    out: *mut *mut qd_bytes,
) -> qd_status {
    unsafe {
        produce(out, || {
            let (mesh, format) = (&borrow(mesh, "mesh")?.0, to_format(format)?);
            with_style(style, |style| to_bytes(|out| io::write_mesh(mesh, style, format, out)))
        })
    }
}
