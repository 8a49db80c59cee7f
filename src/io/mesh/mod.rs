//! Meshes in files.

mod cube;
mod folder;
mod gltf;
mod json;
mod left_out;
mod model;
mod notes;
mod obj;
mod objects;
mod reading;
mod survey;

use std::io::Write;
use std::path::Path;

pub use left_out::left_out;
pub use model::{Model, load_model, read_model};
pub(super) use notes::quoted;
pub(super) use obj::ObjFiles;
pub use obj::{load_obj, read_obj};
pub(super) use objects::{Object, Objects, save_objects};
pub use reading::Up;

use super::{Drawing, Format, MeshStyle, write_file};
use crate::{Mesh, Result};

/// Writes a mesh in any format. [`left_out`] says what the format cannot hold. An OBJ written here
/// only names its materials: [`save_mesh`] writes their `.mtl` file too.
///
/// ```
/// use quadrille::{grid::SquareGrid, io::{self, Format, MeshStyle}};
///
/// let mesh = SquareGrid::rectangle(3, 2, 1.0)?.mesh()?;
/// let mut obj = Vec::new();
/// io::write_mesh(&mesh, &MeshStyle::default(), Format::Obj, &mut obj)?;
/// assert_eq!(io::read_obj(&obj)?, mesh);
/// # Ok::<(), quadrille::Error>(())
/// ```
pub fn write_mesh(
    mesh: &Mesh,
    style: &MeshStyle,
    format: Format,
    out: &mut dyn Write,
) -> Result<()> {
    style.check_fits(mesh)?;
    match format {
        Format::Png | Format::Svg => Drawing::of_mesh(mesh, style, format)?.write(out),
        Format::Obj => obj::write(mesh, None, out),
        Format::Glb => gltf::write(mesh, style, out),
        Format::Json => json::write(mesh, style, out),
    }
}

/// Replaces the file at `path` with a mesh, in the format that its extension names.
///
/// An OBJ with materials gets a `.mtl` file of the same name, and its textures, beside it.
pub fn save_mesh(mesh: &Mesh, style: &MeshStyle, path: impl AsRef<Path>) -> Result<()> {
    let format = Format::of(path.as_ref())?;
    if format == Format::Obj && obj::needs_library(mesh) {
        style.check_fits(mesh)?;
        return obj::save_with_materials(mesh, path.as_ref());
    }
    write_file(path, |out| write_mesh(mesh, style, format, out))
}
