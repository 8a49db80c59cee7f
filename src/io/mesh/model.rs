//! Reading a model in any format, and knowing what of it was not kept.

use std::path::{Path, PathBuf};

use super::folder::Folder;
use super::notes::STILL_NAMED;
use super::reading::{Reading, Up, is_named_gltf, load};
use super::{gltf, left_out, obj};
use crate::io::Format;
use crate::{Mesh, Result};

/// A mesh from a file, and what else the file held.
#[derive(Debug, Clone)]
pub struct Model {
    /// All objects as one mesh, in the core's axes.
    pub mesh: Mesh,
    /// A phrase for each kind of thing that the mesh lacks, such as `animations`.
    pub left_out: Vec<String>,
    /// What would differ in a written file though the model looks the same, such as comments.
    reworded: Vec<String>,
    /// The files that it came from, with links resolved.
    files: Vec<PathBuf>,
}

impl Reading {
    fn model(mut self, bytes: &[u8], is_gltf: bool) -> Result<Model> {
        let mesh =
            if is_gltf { gltf::read(bytes, &mut self)? } else { obj::read(bytes, &mut self)? };
        let (left_out, reworded) = (self.left_out.into_list(), self.reworded.into_list());
        Ok(Model { mesh, left_out, reworded, files: self.folder.into_files() })
    }
}

/// The model in the OBJ or glTF file at `path`.
///
/// Materials, buffers and textures that it names are read if they lie in its folder or below.
/// Nothing outside that is opened.
pub fn load_model(path: impl AsRef<Path>, up: Up) -> Result<Model> {
    let path = path.as_ref();
    load(path, up, |reading, bytes| {
        reading.model(bytes, is_named_gltf(path) || gltf::is_gltf(bytes))
    })
}

/// The model in the bytes of an OBJ, `.glb` or `.gltf` file. No other file is opened.
///
/// ```
/// use quadrille::io::{Up, read_model};
///
/// let model = read_model(b"v 0 0 0\nv 4 0 0\nv 4 4 0\nf 1 2 3\nl 1 2", Up::Z)?;
/// assert!(model.mesh.is_flat());
/// assert_eq!(model.left_out, ["lines"]);
/// # Ok::<(), quadrille::Error>(())
/// ```
pub fn read_model(bytes: &[u8], up: Up) -> Result<Model> {
    Reading::new(up, Folder::default()).model(bytes, gltf::is_gltf(bytes))
}

impl Model {
    /// Refuses to let the mesh be saved at `path` if that would replace a file that the model came
    /// from with one that holds less. Otherwise it lists what such a file would say in another way.
    pub fn check_saving(&self, path: impl AsRef<Path>) -> Result<&[String]> {
        let (path, format) = (path.as_ref(), Format::of(path.as_ref())?);
        let source = |path: &Path| {
            let path = path.canonicalize().ok()?;
            self.files.iter().position(|file| *file == path)
        };
        let has_library = format == Format::Obj && obj::needs_library(&self.mesh);
        let library = has_library.then(|| obj::library_path(path));
        if source(path).is_none() && library.as_deref().and_then(source).is_none() {
            return Ok(&[]);
        }
        ensure!(
            source(path).is_none_or(|at| at == 0) && matches!(format, Format::Obj | Format::Glb),
            "{} is a part of the model that was read; write to another name",
            path.display()
        );
        let mut lost = [self.left_out.clone(), left_out(&self.mesh, format)].concat();
        lost.retain(|phrase| !phrase.ends_with(STILL_NAMED));
        ensure!(
            lost.is_empty(),
            "writing {} would replace the input and lose: {}. Write to another name",
            path.display(),
            lost.join("; ")
        );
        Ok(&self.reworded)
    }
}
