//! World maps as files.

use std::io::Write;

use png::{BitDepth, ColorType};

use super::Format;
use super::png_file::encode_png;
use crate::world::{Palette, WorldMap};
use crate::{Color, Result, limits, memory};

/// The width and height in pixels of the picture of a map with tiles `scale` pixels square.
///
/// It refuses one past the limits, so call it before spending time on the map.
pub fn world_picture_size(width: u32, height: u32, scale: u32) -> Result<[u32; 2]> {
    WorldMap::tile_count(width, height)?;
    ensure!(scale > 0, "the scale is 0; a tile must be at least 1 pixel wide");
    let [across, down] = [width, height].map(|tiles| u64::from(tiles) * u64::from(scale));
    let (side, pixels) = (limits::MAX_PICTURE_SIDE as u64, limits::MAX_PICTURE_PIXELS as u64);
    ensure_limit!(
        across.max(down) <= side && across * down <= pixels,
        "{width} x {height} tiles at scale {scale} make a picture of {across} x {down} pixels; the \
         limit is {side} to a side and {pixels} in all, so lower the scale or the size"
    );
    Ok([across as u32, down as u32])
}

/// Writes a map as PNG, SVG or JSON. In a picture each tile is `scale` pixels square, x runs across
/// and y down. JSON has no use for `palette` and `scale`.
///
/// ```
/// use quadrille::io::{Format, write_world};
/// use quadrille::world::{Palette, WorldMap};
///
/// let (map, mut json) = (WorldMap::new(2, 1, vec![0, 1])?, Vec::new());
/// write_world(&map, Format::Json, &Palette::default(), 10, &mut json)?;
/// assert_eq!(json, b"{\"width\":2,\"height\":1,\"tiles\":[0,1]}\n");
/// # Ok::<(), quadrille::Error>(())
/// ```
pub fn write_world(
    map: &WorldMap,
    format: Format,
    palette: &Palette,
    scale: u32,
    out: &mut dyn Write,
) -> Result<()> {
    check_world_format(format)?;
    if format == Format::Json {
        return write_json(map, out);
    }
    let size = world_picture_size(map.width(), map.height(), scale)?;
    palette.check(map.tiles())?;
    match format {
        Format::Svg => write_svg(map, palette, size, out),
        _ => write_png(map, palette, size, out),
    }
}

/// Refuses a format that [`write_world`] does not write.
pub fn check_world_format(format: Format) -> Result<()> {
    ensure!(
        matches!(format, Format::Png | Format::Svg | Format::Json),
        "a world map is not a mesh; write it as .png, .svg or .json, or raise a plane into terrain"
    );
    Ok(())
}

/// Writes a map's heights as a 16-bit grayscale PNG with a pixel for each tile: 0 is black and 1
/// is white.
pub fn write_heightmap(map: &WorldMap, out: &mut dyn Write) -> Result<()> {
    let heights = map.heights().ok_or_else(|| {
        invalid!("this map has no heights to write; make it with the noise generator")
    })?;
    let [width, height] = world_picture_size(map.width(), map.height(), 1)?;
    let mut encoder = png::Encoder::new(out, width, height);
    encoder.set_color(ColorType::Grayscale);
    encoder.set_depth(BitDepth::Sixteen);
    encoder.set_compression(png::Compression::Fast);
    let mut line = memory::zeroed::<[u8; 2]>(width as usize)?;
    encode_png(encoder, |out| {
        heights.chunks_exact(line.len()).try_for_each(|heights| {
            for (pixel, height) in line.iter_mut().zip(heights) {
                *pixel = ((f64::from(*height) * 65535.0 + 0.5) as u16).to_be_bytes();
            }
            out.write_all(line.as_flattened())
        })
    })
}

/// The tile values are the pixels, and the palette is the PNG's own.
fn write_png(map: &WorldMap, palette: &Palette, size: [u32; 2], out: &mut dyn Write) -> Result<()> {
    let greatest = map.tiles().iter().fold(0, |greatest, &tile| greatest.max(tile));
    let colors = (0..=greatest).map(|value| palette.get(value).unwrap_or(Color::rgb(0, 0, 0)));
    let mut encoder = png::Encoder::new(out, size[0], size[1]);
    encoder.set_color(ColorType::Indexed);
    encoder.set_depth(BitDepth::Eight);
    encoder.set_palette(
        colors.clone().flat_map(|Color { r, g, b, .. }| [r, g, b]).collect::<Vec<_>>(),
    );
    if colors.clone().any(|color| color.a < u8::MAX) {
        encoder.set_trns(colors.map(|color| color.a).collect::<Vec<_>>());
    }
    encoder.set_deflate_compression(png::DeflateCompression::Level(1));
    encoder.set_filter(png::Filter::Up);
    let scale = (size[0] / map.width()) as usize;
    let mut line = memory::zeroed(size[0] as usize)?;
    encode_png(encoder, |out| {
        map.rows().try_for_each(|row| {
            if scale == 1 {
                return out.write_all(row);
            }
            line.chunks_exact_mut(scale).zip(row).for_each(|(pixels, &tile)| pixels.fill(tile));
            (0..scale).try_for_each(|_| out.write_all(&line))
        })
    })
}

/// A path for each value in a row, with a rectangle for each run of it.
fn write_svg(map: &WorldMap, palette: &Palette, size: [u32; 2], out: &mut dyn Write) -> Result<()> {
    let ([across, down], width, height) = (size, map.width(), map.height());
    writeln!(
        out,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{across}\" height=\"{down}\" \
         viewBox=\"0 0 {width} {height}\" shape-rendering=\"crispEdges\">"
    )?;
    let (mut runs, mut number) = (memory::with_capacity(width as usize)?, itoa::Buffer::new());
    // A buffer of a known type spares each number a call through `dyn Write`.
    let mut out = std::io::BufWriter::new(out);
    for (y, row) in map.rows().enumerate() {
        let mut end = 0;
        runs.clear();
        runs.extend(row.chunk_by(u8::eq).map(|run| {
            end += run.len();
            (run[0], end - run.len(), end)
        }));
        runs.sort_by_key(|&(value, ..)| value);
        for runs in runs.chunk_by(|a, b| a.0 == b.0) {
            let Color { r, g, b, a } = palette.color(runs[0].0)?;
            write!(out, "<path fill=\"#{r:02x}{g:02x}{b:02x}\"")?;
            if a < u8::MAX {
                write!(out, " fill-opacity=\"{:.3}\"", f32::from(a) / 255.0)?;
            }
            out.write_all(b" d=\"")?;
            for &(_, start, end) in runs {
                for (before, at) in [("M", start), (" ", y), ("H", end), ("v1H", start)] {
                    out.write_all(before.as_bytes())?;
                    out.write_all(number.format(at).as_bytes())?;
                }
            }
            out.write_all(b"\"/>\n")?;
        }
    }
    writeln!(out, "</svg>")?;
    Ok(out.flush()?)
}

fn write_json(map: &WorldMap, out: &mut dyn Write) -> Result<()> {
    #[derive(serde::Serialize)]
    struct World<'a> {
        width: u32,
        height: u32,
        tiles: &'a [u8],
        #[serde(skip_serializing_if = "Option::is_none")]
        heights: Option<&'a [f32]>,
    }
    let (width, height) = (map.width(), map.height());
    let world = World { width, height, tiles: map.tiles(), heights: map.heights() };
    // A buffer of a known type spares each number a call through `dyn Write`.
    let mut out = std::io::BufWriter::new(out);
    serde_json::to_writer(&mut out, &world).map_err(std::io::Error::from)?;
    writeln!(out)?;
    Ok(out.flush()?)
}
