//! Reading an OBJ file, on all threads if it is large.

use std::path::Path;

use super::assemble::assemble;
use super::nodes::nodes;
use super::statements::Statements;
use super::words::Words;
use super::write::HEADER_END;
use crate::io::mesh::folder::Folder;
use crate::io::mesh::gltf::is_gltf;
use crate::io::mesh::reading::{Reading, load};
use crate::io::{Up, text};
use crate::{Axes, Mesh, Result, threads};

const BYTES_PER_JOB: usize = 1 << 17;

/// The mesh in the OBJ file at `path`, with the materials of its `.mtl` file. See [`read_obj`].
pub fn load_obj(path: impl AsRef<Path>) -> Result<Mesh> {
    load(path.as_ref(), Up::Y, |mut reading, bytes| read(bytes, &mut reading))
}

/// The mesh in the bytes of an OBJ file, turned from Y up to the core's axes.
///
/// Each `v` is a vertex and each `f` a cell, in the file's order. Colors, UVs, normals and the names
/// of objects and materials are kept. An error names its line. [`read_model`](crate::io::read_model)
/// also says what was left out.
///
/// ```
/// let mesh = quadrille::io::read_obj(b"v 0 0 0\nv 1 0 0\nv 0 0 -1\nf -3 -2 -1")?;
/// assert_eq!(mesh.cells().of(0), [0, 1, 2]);
/// assert_eq!(mesh.positions()[2], quadrille::glam::Vec3::Y);
/// # Ok::<(), quadrille::Error>(())
/// ```
pub fn read_obj(bytes: &[u8]) -> Result<Mesh> {
    read(bytes, &mut Reading::new(Up::Y, Folder::default()))
}

pub(in crate::io::mesh) fn read(bytes: &[u8], reading: &mut Reading) -> Result<Mesh> {
    ensure!(!is_gltf(bytes), "line 1: this is glTF, not OBJ; use load_model or read_model");
    let text = text(bytes);
    let (text, mut statements) = (text.as_bytes(), Statements::new(reading.axes));
    let done = read_pieces(text, reading.axes, &mut statements)?;
    statements.read(&mut Words::new(text, done)).map_err(|error| match text.get(..256) {
        Some(start) if start.contains(&0) => {
            invalid!(
                "line 1: this is binary, and neither OBJ nor glTF; export the model as one of those"
            )
        }
        _ => error,
    })?;
    // The comment that this library writes at the top is no loss.
    let first_line = memchr::memchr(b'\n', text).unwrap_or(0);
    let is_ours = text[..first_line].ends_with(HEADER_END.as_bytes());
    let rest = &text[if is_ours { first_line } else { 0 }..];
    reading.reworded.add_if(memchr::memchr(b'#', rest).is_some(), "comments are not kept");
    let mesh = assemble(statements, text, reading)?;
    if let Some(list) = &mut reading.nodes {
        *list = nodes(text, &mesh)?;
    }
    Ok(mesh)
}

/// Reads pieces of the file on all threads, and returns how many bytes that covered. It stops at a piece
/// that needs to know what came before: one with a negative index, or with an error whose line is wanted.
fn read_pieces<'a>(text: &'a [u8], axes: Axes, all: &mut Statements<'a>) -> Result<usize> {
    let mut done = 0;
    while text.len() - done > 2 * BYTES_PER_JOB && threads::count() > 1 {
        let mut rest = &text[done..];
        let pieces = std::iter::from_fn(|| rest.split_off(..piece_len(rest)?));
        let mut pieces: Vec<_> =
            pieces.take(4 * threads::count()).map(|piece| (piece, None)).collect();
        threads::for_each(pieces.iter_mut(), |(piece, read)| {
            let mut part = Statements::new(axes);
            let whole = part.read(&mut Words::new(piece, 0)).is_ok() && !part.counts_back();
            *read = whole.then_some(part);
            Ok(())
        })?;
        for (piece, part) in pieces {
            let Some(part) = part else { return Ok(done) };
            all.append(part, done)?;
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
