//! Saving an OBJ file with its materials and textures beside it.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use foldhash::HashMap;
use glam::Vec3;

use super::mtl;
use super::names::{Names, on_one_line};
use super::write::{write, write_objects};
use crate::io::mesh::folder::{Folder, picture_kind};
use crate::io::write_file;
use crate::mesh::Texture;
use crate::{Mesh, Result};

/// Whether a mesh has materials that a `.mtl` file must define.
pub fn needs_library(mesh: &Mesh) -> bool {
    mesh.materials().iter().any(|material| mtl::defined_elsewhere(material).is_none())
}

/// Where the materials of the OBJ file at `path` go.
pub fn library_path(path: &Path) -> PathBuf {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    // In `mtllib`, a space starts the name of another file.
    let is_odd = |letter: char| letter.is_whitespace() || letter == '\\';
    path.with_file_name(on_one_line(&format!("{}.mtl", stem.replace(is_odd, "_"))))
}

pub fn save_with_materials(mesh: &Mesh, path: &Path) -> Result<()> {
    save(mesh, path, |library, out| write(mesh, library, out))
}

/// Saves named meshes that share one list of materials, each at a place.
pub fn save_objects(objects: &[(String, Mesh, Vec3)], path: &Path) -> Result<()> {
    let none = Mesh::default();
    let first = objects.first().map_or(&none, |object| &object.1);
    save(first, path, |library, out| write_objects(objects, library, out))
}

/// Saves the geometry that `write` writes, with the materials of `mesh`.
fn save(
    mesh: &Mesh,
    path: &Path,
    write: impl FnOnce(Option<&str>, &mut dyn Write) -> Result<()>,
) -> Result<()> {
    let library = library_path(path);
    write_file(path, |out| {
        write(library.file_name().and_then(|name| name.to_str()), out)?;
        // The old materials are replaced only once the disk has taken the new geometry.
        out.flush()?;
        save_library(mesh, &library)
    })
}

/// Saves the materials of a mesh, and their pictures beside them.
pub(super) fn save_library(mesh: &Mesh, path: &Path) -> Result<()> {
    let mut pictures =
        Pictures { model: path, folder: Folder::of(path), placed: HashMap::default(), number: 0 };
    let names = Names::of(mesh).materials;
    write_file(path, |out| mtl::write(mesh.materials(), &names, |it| pictures.place(it), out))
}

/// The pictures beside a model that is being saved.
struct Pictures<'a> {
    model: &'a Path,
    folder: Folder,
    /// The path of each picture so far, by the address of its bytes.
    placed: HashMap<*const Vec<u8>, String>,
    /// The last number that told a picture from another file of its name.
    number: usize,
}

impl Pictures<'_> {
    /// The path of a texture's picture, which is written unless it is there. It replaces no file.
    fn place(&mut self, texture: &Texture) -> Result<String> {
        let picture = texture.bytes.as_ref().and_then(|bytes| Some((bytes, picture_kind(bytes)?)));
        let Some((bytes, (_, extension))) = picture else { return Ok(texture.path.clone()) };
        if let Some(path) = self.placed.get(&Arc::as_ptr(bytes)) {
            return Ok(path.clone());
        }
        let mut is_there = |name: &str| self.folder.picture(name).is_ok_and(|old| old == *bytes);
        let mut name = on_one_line(&texture.path);
        if !is_there(&name) {
            let stem = plain_stem(&name);
            name = format!("{stem}.{extension}");
            while !is_there(&name) {
                let path = self.model.with_file_name(&name);
                if path.symlink_metadata().is_err() {
                    write_file(path, |out| Ok(out.write_all(bytes)?))?;
                    break;
                }
                self.number += 1;
                name = format!("{stem}-{}.{extension}", self.number);
            }
        }
        self.placed.insert(Arc::as_ptr(bytes), name.clone());
        Ok(name)
    }
}

/// The name in a path, without folders or an extension, in letters that any system takes.
fn plain_stem(path: &str) -> String {
    let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
    let stem = Path::new(name).file_stem().unwrap_or_default().to_string_lossy();
    let stem = stem[..stem.floor_char_boundary(100)].replace(|it: char| !it.is_alphanumeric(), "_");
    if stem.is_empty() { "texture".to_owned() } else { stem }
}
