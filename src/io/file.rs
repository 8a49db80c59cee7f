//! Reading a file, and replacing one so that a failure leaves the old one whole.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use crate::{Error, Result, limits};

/// How the name of a file or a folder starts while it is written.
pub(super) const TEMPORARY: &str = ".quadrille-";

/// A format that the library writes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    /// A picture in pixels.
    Png,
    /// A picture in shapes.
    Svg,
    /// Wavefront OBJ, Y up.
    Obj,
    /// Binary glTF, Y up.
    Glb,
    /// JSON, in the core's axes.
    Json,
}

impl Format {
    /// The format that a file's extension names, in any letter case.
    pub fn of(path: &Path) -> Result<Self> {
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("png") => Ok(Self::Png),
            Some("svg") => Ok(Self::Svg),
            Some("obj") => Ok(Self::Obj),
            Some("glb") => Ok(Self::Glb),
            Some("json") => Ok(Self::Json),
            _ => Err(invalid!(
                "{} has no known extension; use .png, .svg, .obj, .glb or .json",
                path.display()
            )),
        }
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        error.downcast().unwrap_or_else(|error| Self::Io(error.to_string()))
    }
}

/// The bytes of a file of at most [`MAX_FILE_BYTES`](limits::MAX_FILE_BYTES).
pub fn read_file(path: impl AsRef<Path>) -> Result<Vec<u8>> {
    let (path, limit) = (path.as_ref(), limits::MAX_FILE_BYTES as u64);
    let failed = |error: io::Error| Error::Io(format!("cannot read {}: {error}", path.display()));
    let file = File::open(path).map_err(failed)?;
    let stated = file.metadata().map_err(failed)?.len();
    let mut bytes = Vec::new();
    if stated <= limit {
        bytes = crate::memory::with_capacity(stated as usize)?;
        file.take(limit + 1).read_to_end(&mut bytes).map_err(failed)?;
    }
    ensure_limit!(
        stated.max(bytes.len() as u64) <= limit,
        "{} is larger than the limit of {limit} bytes; split it",
        path.display()
    );
    Ok(bytes)
}

/// What `parse` makes of the bytes of a file. Its errors name the file.
pub(super) fn parse_file<T>(path: &Path, parse: impl FnOnce(&[u8]) -> Result<T>) -> Result<T> {
    parse(&read_file(path)?).map_err(in_file(path))
}

/// Puts the name of a file before an error's message.
pub(super) fn in_file(path: &Path) -> impl Fn(Error) -> Error {
    move |error| error.about(format_args!("{}", path.display()))
}

/// Asks for memory and gives it back. The parsers of JSON and XML abort if it runs out, so this first
/// tries as much as they may need for a text: some copies of it, and so many bytes for each of `marks`.
pub(super) fn check_room_to_parse(text: &str, marks: &[(u8, usize)]) -> Result<()> {
    let need =
        |&(mark, bytes)| memchr::memchr_iter(mark, text.as_bytes()).count().saturating_mul(bytes);
    let total = marks.iter().map(need).fold(text.len().saturating_mul(3), usize::saturating_add);
    crate::memory::with_capacity::<u8>(total).map(|room| drop(std::hint::black_box(room)))
}

/// Bytes as text: UTF-8, or what a byte order mark names.
pub fn text(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// Replaces the file at `path` with what `write` writes.
///
/// The new file is written under a temporary name and then renamed, so a full disk or an interrupt
/// leaves the old one whole. A link is followed, even to a file that does not exist yet. The old
/// file's permissions are kept, and so are its owner and group where the system allows it.
pub fn write_file(
    path: impl AsRef<Path>,
    write: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> Result<()> {
    let path = path.as_ref();
    follow_links(path).map_err(Error::from).and_then(|target| replace(&target, write)).map_err(
        |error| match error {
            Error::Io(cause) => Error::Io(format!("cannot write {}: {cause}", path.display())),
            other => other,
        },
    )
}

/// The folder that a file lies in.
pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Where a chain of links ends. Unlike `canonicalize`, it needs nothing to be there.
pub(super) fn follow_links(path: &Path) -> io::Result<PathBuf> {
    /// Where Linux gives up too.
    const MOST_LINKS: usize = 40;
    let mut path = path.to_owned();
    for _ in 0..=MOST_LINKS {
        if !path.is_symlink() {
            return Ok(path);
        }
        path = folder_of(&path).join(fs::read_link(&path)?);
    }
    Err(io::Error::other("its links go round in a circle; choose another name"))
}

/// Only root may give a file away. Another user can still keep a group that they belong to.
#[cfg(unix)]
fn keep_owner(new: &File, old: &fs::Metadata) {
    use std::os::unix::fs::{MetadataExt, fchown};
    let group = Some(old.gid());
    let _ = fchown(new, Some(old.uid()), group).or_else(|_| fchown(new, None, group));
}

fn replace(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let old = fs::metadata(path).ok();
    if let Some(old) = &old {
        if !old.is_file() {
            return Err(Error::Io("it is not a regular file; choose another name".into()));
        }
        // Renaming needs no leave to write the file itself, so ask for that first.
        File::options().append(true).open(path)?;
    }
    let mut new = tempfile::Builder::new()
        .prefix(TEMPORARY)
        .make_in(folder_of(path), |name| File::create_new(name))?;
    if let Some(old) = old {
        #[cfg(unix)]
        keep_owner(new.as_file(), &old);
        new.as_file().set_permissions(old.permissions())?;
    }
    let mut buffered = BufWriter::with_capacity(1 << 16, new.as_file_mut());
    write(&mut buffered)?;
    buffered.into_inner().map_err(io::IntoInnerError::into_error)?.sync_data()?;
    new.persist(path).map(drop).map_err(|failure| failure.error.into())
}
