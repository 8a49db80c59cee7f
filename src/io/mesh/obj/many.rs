//! Many OBJ files in one folder, which share their materials and textures.

use std::path::{Path, PathBuf};

use super::read::read;
use super::save::save_library;
use super::write::write;
use crate::io::file::{parse_file, write_file};
use crate::io::mesh::folder::Folder;
use crate::io::mesh::reading::{Reading, Up};
use crate::{Mesh, Result};

/// Reads the files of one folder, and each picture only once.
#[derive(Default)]
pub(in crate::io) struct ObjFiles(Option<Folder>);

impl ObjFiles {
    /// The mesh of a file, and what was left out of it.
    pub fn load(&mut self, path: &Path) -> Result<(Mesh, Vec<String>)> {
        let mut reading = Reading::new(Up::Y, self.0.take().unwrap_or_else(|| Folder::of(path)));
        let mesh = parse_file(path, |bytes| read(bytes, &mut reading))?;
        self.0 = Some(reading.folder);
        Ok((mesh, reading.left_out.into_list()))
    }

    /// The files that those named, with links resolved.
    pub fn into_files(self) -> Vec<PathBuf> {
        self.0.map(Folder::into_files).unwrap_or_default()
    }

    /// Writes meshes that share one list of materials, and that list as the file `library`.
    pub fn save(folder: &Path, meshes: &[(String, Mesh)], library: &str) -> Result<()> {
        let first = meshes.first().map(|(_, mesh)| mesh).filter(|it| !it.materials().is_empty());
        for (name, mesh) in meshes {
            let path = folder.join(format!("{name}.obj"));
            write_file(path, |out| write(mesh, first.map(|_| library), out))?;
        }
        first.map_or(Ok(()), |mesh| save_library(mesh, &folder.join(library)))
    }
}
