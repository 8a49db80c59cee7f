//! File formats, and files made in memory.

use std::io::{self, Write};

use crate::ffi::*;
use crate::io::Format;
use crate::{Result, memory};

/// A `QD_FORMAT_` constant: the kind of file that is made in memory.
pub type qd_format = u32;
/// A picture in pixels.
pub const QD_FORMAT_PNG: qd_format = 0;
/// A picture in shapes.
pub const QD_FORMAT_SVG: qd_format = 1;
/// Wavefront OBJ.
pub const QD_FORMAT_OBJ: qd_format = 2;
/// Binary glTF.
pub const QD_FORMAT_GLB: qd_format = 3;
/// JSON.
pub const QD_FORMAT_JSON: qd_format = 4;

/// The format that a `QD_FORMAT_` constant names.
pub(super) fn to_format(code: qd_format) -> Result<Format> {
    choice(code, &[Format::Png, Format::Svg, Format::Obj, Format::Glb, Format::Json], "format")
}

/// What `write` writes. Running out of memory is an error, where a plain `Vec` would abort.
pub(super) fn to_bytes(write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<qd_bytes> {
    let mut bytes = qd_bytes(Vec::new());
    write(&mut Growing(&mut bytes.0)).map(|()| bytes)
}

struct Growing<'a>(&'a mut Vec<u8>);

impl Write for Growing<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        memory::reserve(self.0, bytes.len()).map_err(io::Error::other)?;
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
