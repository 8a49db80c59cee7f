//! The files that a model names. A name is somebody else's text, so nothing outside the model's own
//! folder is opened.

use std::fs::File;
use std::io::Read;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use foldhash::HashMap;

use super::notes::{Notes, STILL_NAMED, quoted};
use crate::io::file::folder_of;
use crate::io::read_file;
use crate::mesh::Texture;
use crate::{Error, Result, limits};

/// The default is no folder, for a model that came as bytes.
#[derive(Default)]
pub(super) struct Folder {
    root: Option<PathBuf>,
    model: PathBuf,
    /// Each file is read once, however often it is named.
    read: HashMap<PathBuf, Arc<Vec<u8>>>,
}

/// The media type and the extension of a picture that glTF can hold, from its first bytes.
pub(super) fn picture_kind(bytes: &[u8]) -> Option<(&'static str, &'static str)> {
    match bytes {
        [0x89, b'P', b'N', b'G', ..] => Some(("image/png", "png")),
        [0xff, 0xd8, 0xff, ..] => Some(("image/jpeg", "jpg")),
        _ => None,
    }
}

impl Folder {
    /// The folder of the model at `path`.
    pub fn of(path: &Path) -> Self {
        let model = path.canonicalize().unwrap_or_default();
        Self { root: folder_of(path).canonicalize().ok(), model, read: HashMap::default() }
    }

    /// The model's own file, and then those that were read for it.
    pub fn into_files(self) -> Vec<PathBuf> {
        [self.model].into_iter().chain(self.read.into_keys()).collect()
    }

    /// Where a named file is. An error says why not, as a clause that can follow the name.
    fn find(&self, name: &str) -> Result<PathBuf> {
        let refusal = |why: &str| Error::Io(why.to_owned());
        let outside = || refusal("it lies outside the model's folder");
        let root =
            self.root.as_ref().ok_or_else(|| refusal("the model was not read from a folder"))?;
        let name = PathBuf::from(name.replace('\\', "/"));
        // The path is checked as text before the system sees it: on Windows, even looking at a path
        // can reach another machine.
        let mut inside = PathBuf::new();
        for part in name.strip_prefix(root).unwrap_or(&name).components() {
            match part {
                Component::Normal(part) => inside.push(part),
                Component::CurDir => {}
                Component::ParentDir if inside.pop() => {}
                _ => return Err(outside()),
            }
        }
        let path = root.join(inside).canonicalize().map_err(|_| refusal("it is not there"))?;
        if !path.starts_with(root) {
            return Err(outside());
        }
        // Opening a pipe would wait for ever.
        path.is_file().then_some(path).ok_or_else(|| refusal("it is not a regular file"))
    }

    /// The bytes of a named file.
    pub fn read(&mut self, name: &str) -> Result<Arc<Vec<u8>>> {
        let path = self.find(name)?;
        if !self.read.contains_key(&path) {
            self.read.insert(path.clone(), read_file(&path)?.into());
        }
        Ok(Arc::clone(&self.read[&path]))
    }

    /// The bytes of a named PNG or JPEG. Pictures are copied into what is written, so a file of any
    /// other kind is not taken for one.
    pub fn picture(&mut self, name: &str) -> Result<Arc<Vec<u8>>> {
        let (path, mut start) = (self.find(name)?, Vec::new());
        File::open(&path)?.take(4).read_to_end(&mut start)?;
        ensure!(picture_kind(&start).is_some(), "it is neither PNG nor JPEG");
        ensure!(path.metadata()?.len() <= limits::MAX_FILE_BYTES as u64, "it is too large");
        self.read(name)
    }

    /// The texture at a path. If its picture cannot be had, it is that path alone.
    pub fn texture(&mut self, path: &str, left_out: &mut Notes) -> Result<Texture> {
        let bytes = match self.picture(path) {
            Ok(bytes) => Some(bytes),
            Err(error @ Error::OutOfMemory(_)) => return Err(error),
            Err(why) => {
                left_out.add(format!("the picture {}, since {why} {STILL_NAMED}", quoted(path)));
                None
            }
        };
        Ok(Texture { path: path.to_owned(), bytes })
    }
}
