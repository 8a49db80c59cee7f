//! Writing and reading PNG.

use std::io::{Cursor, Write};

use glam::UVec2;

use crate::{Color, Error, Result, memory};

/// Streams rows of pixels into a PNG, so that the whole picture is never in memory.
pub(super) fn encode_png(
    encoder: png::Encoder<&mut dyn Write>,
    rows: impl FnOnce(&mut dyn Write) -> std::io::Result<()>,
) -> Result<()> {
    let failed = |error| match error {
        png::EncodingError::IoError(error) => Error::from(error),
        other => Error::Io(other.to_string()),
    };
    let mut writer = encoder.write_header().map_err(failed)?;
    let mut stream = writer.stream_writer_with_size(1 << 16).map_err(failed)?;
    rows(&mut stream)?;
    stream.finish().map_err(failed)?;
    writer.finish().map_err(failed)
}

/// The size of a PNG, if `accept` takes it, and its rows from the top.
pub(super) fn decode_png(
    png: &[u8],
    accept: impl FnOnce(UVec2) -> Result<()>,
) -> Result<(UVec2, Vec<Color>)> {
    let failed = |error| invalid!("it cannot be read as a PNG: {error}");
    let mut decoder = png::Decoder::new(Cursor::new(png));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let mut reader = decoder.read_info().map_err(failed)?;
    let size = UVec2::from(reader.info().size());
    accept(size)?;
    let mut bytes = memory::zeroed(reader.output_buffer_size().unwrap_or(0))?;
    let channels = reader.next_frame(&mut bytes).map_err(failed)?.color_type.samples();
    let pixels = bytes.chunks_exact(channels).map(|pixel| match *pixel {
        [gray] => Color::rgb(gray, gray, gray),
        [gray, alpha] => Color::rgb(gray, gray, gray).with_alpha(alpha),
        [r, g, b] => Color::rgb(r, g, b),
        ref rgba => *bytemuck::from_bytes(rgba),
    });
    Ok((size, memory::collect(pixels)?))
}
