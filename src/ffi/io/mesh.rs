//! Meshes to and from files.

use std::ffi::c_char;
use std::ptr::{null, null_mut};

use bytemuck::cast;

use super::format::{to_bytes, to_format};
use crate::Result;
use crate::ffi::*;
use crate::io::{self, MeshStyle, Model, Up};
use crate::mesh::Walls;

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
    let Some(style) = unsafe { optional(style, "style") }? else {
        return write(&MeshStyle::default());
    };
    unsafe {
        let colors = slice(style.cell_colors.cast(), style.cell_color_count, "cell_colors")?;
        let walls = Walls::from(to_walls(style.walls, style.wall_count)?);
        write(&MeshStyle {
            cell_colors: (!colors.is_empty()).then_some(colors),
            walls: (style.wall_count > 0).then_some(&walls),
            links: flag(style.links, "links")?,
            path: slice(style.path, style.path_count, "path")?,
            route: &[],
            pixels: style.pixels,
            background: cast(style.background),
            edges: cast(style.edges),
        })
    }
}

/// A file whose Y points up, as in glTF and most OBJ files.
pub const QD_UP_Y: u32 = 0;
/// A file whose Z points up, as in surveys, scans and CAD.
pub const QD_UP_Z: u32 = 1;

/// Reads the OBJ, .glb or .gltf file at a UTF-8 path, and turns it from Y up to the core's axes. The
/// materials, buffers and textures that it names are read if they lie in its folder. Free `*out` with
/// `qd_mesh_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_mesh_load(path: *const c_char, out: *mut *mut qd_mesh) -> qd_status {
    unsafe { qd_mesh_load_model(path, QD_UP_Y, out, null_mut()) }
}

/// As `qd_mesh_load`, from the `byte_count` bytes of the file. No other file is opened.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_mesh_read(
    bytes: *const u8,
    byte_count: usize,
    out: *mut *mut qd_mesh,
) -> qd_status {
    unsafe { qd_mesh_read_model(bytes, byte_count, QD_UP_Y, out, null_mut()) }
}

/// As `qd_mesh_load`, with a `QD_UP_` constant. `left_out` may be NULL; it gives a line of UTF-8 for
/// each kind of thing in the file that the mesh lacks. Free `*left_out` with `qd_bytes_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_mesh_load_model(
    path: *const c_char,
    up: u32,
    out: *mut *mut qd_mesh,
    left_out: *mut *mut qd_bytes,
) -> qd_status {
    unsafe { produce_model(up, out, left_out, |up| io::load_model(string(path, "path")?, up)) }
}

/// As `qd_mesh_load_model`, from the `byte_count` bytes of the file. No other file is opened.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_mesh_read_model(
    bytes: *const u8,
    byte_count: usize,
    up: u32,
    out: *mut *mut qd_mesh,
    left_out: *mut *mut qd_bytes,
) -> qd_status {
    unsafe {
        produce_model(up, out, left_out, |up| {
            io::read_model(slice(bytes, byte_count, "bytes")?, up)
        })
    }
}

unsafe fn produce_model(
    up: u32,
    out: *mut *mut qd_mesh,
    left_out: *mut *mut qd_bytes,
    read: impl FnOnce(Up) -> Result<Model>,
) -> qd_status {
    unsafe {
        clear(left_out);
        produce(out, || {
            let model = read(choice(up, &[Up::Y, Up::Z], "up")?)?;
            offer(left_out, qd_bytes::lines(&model.left_out));
            Ok(model.mesh.into())
        })
    }
}

/// Gives a line of UTF-8 for each kind of thing that the mesh holds and a file of this format would
/// not. Free `*out` with `qd_bytes_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qd_mesh_left_out(
    mesh: *const qd_mesh,
    format: qd_format,
    out: *mut *mut qd_bytes,
) -> qd_status {
    unsafe {
        produce(out, || {
            Ok(qd_bytes::lines(&io::left_out(&borrow(mesh, "mesh")?.0, to_format(format)?)))
        })
    }
}

/// Writes a mesh to a .png, .svg, .obj, .glb or .json file; a failure leaves the old file whole. A
/// flat mesh is pictured from above, and any other shaded, from an angle. An OBJ with materials gets a
/// .mtl file and its textures beside it. A NULL `style` is the default.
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
