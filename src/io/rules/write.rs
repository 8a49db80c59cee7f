//! A solved rectangle as a picture or as JSON.

use std::io::Write;

use super::art::TileArt;
use crate::io::png_file::encode_png;
use crate::io::{Format, world_picture_size, write_world};
use crate::solve::{Rules, Variant};
use crate::world::{Palette, WorldMap};
use crate::{Color, Result, check, memory};

/// How the picture of a solution looks.
#[derive(Debug, Clone, Copy, Default)]
pub struct SolutionStyle<'a> {
    /// The tiles' pictures, for a PNG. Without them each tile has a hue, and each of its turns a shade.
    pub art: Option<&'a TileArt>,
    /// The pixels along a cell. Without it, those of the art, or fewer where the picture would be huge.
    pub scale: Option<u32>,
}

impl SolutionStyle<'_> {
    /// The pixels along a cell of a rectangle. It refuses what cannot be written, so call it before solving.
    pub fn check(&self, format: Format, [columns, rows]: [u32; 2]) -> Result<u32> {
        ensure!(
            matches!(format, Format::Png | Format::Svg | Format::Json),
            "a solution is not a mesh; write it as .png, .svg or .json"
        );
        let (wanted, most) = self.art.map_or((16, 4096), |art| (art.size, 16_384));
        let scale = self.scale.unwrap_or((most / columns.max(rows).max(1)).clamp(1, wanted));
        if format != Format::Json {
            world_picture_size(columns, rows, scale)?;
        }
        Ok(scale)
    }
}

/// Writes the variants of a rectangle, row after row from the top, as PNG, SVG or JSON.
pub fn write_solution(
    rules: &Rules,
    variants: &[u32],
    [columns, rows]: [u32; 2],
    format: Format,
    style: &SolutionStyle,
    out: &mut dyn Write,
) -> Result<()> {
    let (scale, all) = (style.check(format, [columns, rows])?, rules.variants());
    check::one_each("variants", variants.len(), "cell", WorldMap::tile_count(columns, rows)?)?;
    variants.iter().try_for_each(|&variant| check::index("variant", variant, all.len()))?;
    match (format, style.art) {
        (Format::Json, _) => {
            let names: Vec<String> =
                all.iter().map(|it| serde_json::Value::from(&*it.name).to_string()).collect();
            let mut out = std::io::BufWriter::new(out);
            write!(out, r#"{{"width":{columns},"height":{rows},"tiles":["#)?;
            for (at, &variant) in variants.iter().enumerate() {
                out.write_all(if at == 0 { b"" } else { b"," })?;
                out.write_all(names[variant as usize].as_bytes())?;
            }
            writeln!(out, "]}}")?;
            Ok(out.flush()?)
        }
        (Format::Png, Some(art)) => {
            check::one_each("the art", art.pictures.len(), "variant", all.len())?;
            write_art(art, variants, [columns, rows], scale, out)
        }
        _ => {
            // A palette has 256 colors, which further variants share.
            let colors: Vec<Color> = all.iter().take(256).map(plain_color).collect();
            let values = memory::collect(variants.iter().map(|&it| it as u8))?;
            let map = WorldMap::new(columns, rows, values)?;
            write_world(&map, format, &Palette::new(&colors)?, scale, out)
        }
    }
}

/// Steps of the golden angle keep any number of hues apart.
fn plain_color(variant: &Variant) -> Color {
    let hue = 2.4 * variant.tile as f32;
    let shade = 165.0 - 12.0 * (variant.turns % 8) as f32 - 6.0 * f32::from(variant.mirrored);
    let [r, g, b] = [0.0, 2.1, 4.2].map(|phase| (shade + 70.0 * libm::cosf(hue - phase)) as u8);
    Color::rgb(r, g, b)
}

fn write_art(
    art: &TileArt,
    variants: &[u32],
    [columns, rows]: [u32; 2],
    scale: u32,
    out: &mut dyn Write,
) -> Result<()> {
    let mut encoder = png::Encoder::new(out, columns * scale, rows * scale);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_deflate_compression(png::DeflateCompression::Level(2));
    let (size, scale) = (art.size as usize, scale as usize);
    let sources = memory::collect((0..scale).map(|pixel| (2 * pixel + 1) * size / (2 * scale)))?;
    let mut line = memory::zeroed::<[u8; 4]>(columns as usize * scale)?;
    encode_png(encoder, |out| {
        for row in variants.chunks(columns as usize) {
            for y in &sources {
                for (pixels, &variant) in line.chunks_mut(scale).zip(row) {
                    let source = &art.pictures[variant as usize][y * size..];
                    pixels.iter_mut().zip(&sources).for_each(|(pixel, &x)| *pixel = source[x]);
                }
                out.write_all(line.as_flattened())?;
            }
        }
        Ok(())
    })
}
