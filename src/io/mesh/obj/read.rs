//! Reading an OBJ file, on all threads if it is large.

use std::path::Path;

use super::model::Model;
use super::words::Words;
use crate::io::{read_file, text};
use crate::{Mesh, Result, threads};

const BYTES_PER_JOB: usize = 1 << 17;

/// The mesh in the OBJ file at `path`. See [`read_obj`].
pub fn load_obj(path: impl AsRef<Path>) -> Result<Mesh> {
    let path = path.as_ref();
    read_obj(&read_file(path)?).map_err(|error| error.about(format_args!("{}", path.display())))
}

/// The mesh in the bytes of an OBJ file, turned from Y up to the core's axes.
///
/// Each `v` is a vertex and each `f` a cell, in the file's order. Colors after `v` are kept, and so
/// are UVs and normals if no vertex has two different ones. Materials, groups, lines and points are
/// skipped. An error names its line.
///
/// ```
/// let mesh = quadrille::io::read_obj(b"v 0 0 0\nv 1 0 0\nv 0 0 -1\nf -3 -2 -1")?;
/// assert_eq!(mesh.cells().of(0), [0, 1, 2]);
/// assert_eq!(mesh.positions()[2], quadrille::glam::Vec3::Y);
/// # Ok::<(), quadrille::Error>(())
/// ```
pub fn read_obj(bytes: &[u8]) -> Result<Mesh> {
    let (text, mut model) = (text(bytes), Model::default());
    let text = text.as_bytes();
    let mut words = Words::new(text, read_pieces(text, &mut model)?);
    model.read(&mut words)?;
    model.finish(&words)
}

/// Reads pieces of the file side by side for as long as each makes sense alone, and says how far that
/// was. A piece that counts back, or has an error to name, needs to know what came before it.
fn read_pieces(text: &[u8], model: &mut Model) -> Result<usize> {
    let mut done = 0;
    while text.len() - done > 2 * BYTES_PER_JOB && threads::count() > 1 {
        let mut rest = &text[done..];
        let pieces = std::iter::from_fn(|| rest.split_off(..piece_len(rest)?));
        let mut pieces: Vec<_> =
            pieces.take(4 * threads::count()).map(|piece| (piece, None)).collect();
        threads::for_each(pieces.iter_mut(), |(piece, read)| {
            let mut part = Model::default();
            let whole = part.read(&mut Words::new(piece, 0)).is_ok() && !part.counts_back();
            *read = whole.then_some(part);
            Ok(())
        })?;
        for (piece, part) in pieces {
            let Some(part) = part else { return Ok(done) };
            model.append(part, done)?;
            done += piece.len();
        }
    }
    Ok(done)
}

/// The length of a job's worth of whole statements, unless there is no text.
fn piece_len(text: &[u8]) -> Option<usize> {
    let from = BYTES_PER_JOB.min(text.len().checked_sub(1)?);
    let mut ends = memchr::memchr_iter(b'\n', &text[from..]).map(|at| from + at + 1);
    let is_joined = |end: usize| {
        text[..end - 1].iter().rfind(|byte| !matches!(byte, b' ' | b'\t' | b'\r')) == Some(&b'\\')
    };
    Some(ends.find(|&end| !is_joined(end)).unwrap_or(text.len()))
}
