//! The canvas of a PNG.

use std::io::Write;

use glam::{UVec2, Vec2};
use tiny_skia::{
    ColorU8, FillRule, IntSize, LineCap, LineJoin, Paint, PathBuilder, Pixmap, Stroke, Transform,
};

use super::figure::Figure;
use crate::io::png_file::encode_png;
use crate::{Color, Result, memory};

pub(super) struct Pixels(Pixmap);

impl Pixels {
    /// `size` must be within the limits of a picture.
    pub fn new(size: UVec2, Color { r, g, b, a }: Color) -> Result<Self> {
        let data = memory::zeroed(4 * size.element_product() as usize)?;
        let pixmap = IntSize::from_wh(size.x, size.y).and_then(|size| Pixmap::from_vec(data, size));
        let mut pixmap = pixmap.ok_or_else(|| invalid!("a picture cannot have {size} pixels"))?;
        pixmap.pixels_mut().fill(ColorU8::from_rgba(r, g, b, a).premultiply());
        Ok(Self(pixmap))
    }

    /// The pixels, row after row from the top, with premultiplied alpha.
    pub fn premultiplied(&mut self) -> &mut [Color] {
        bytemuck::cast_slice_mut(self.0.data_mut())
    }

    pub fn draw(&mut self, figure: Figure, width: Option<f32>, color: Color) {
        let mut path = PathBuilder::new();
        match figure {
            Figure::Polygon(points) => {
                trace(&mut path, points);
                path.close();
            }
            Figure::Polyline(points) => trace(&mut path, points),
            Figure::Lines(points) => points.chunks(2).for_each(|line| trace(&mut path, line)),
            Figure::Circle(center, radius) => path.push_circle(center.x, center.y, radius),
        }
        let Some(path) = path.finish() else { return };
        let (mut paint, identity) = (Paint::default(), Transform::identity());
        paint.set_color_rgba8(color.r, color.g, color.b, color.a);
        let round =
            Stroke { line_cap: LineCap::Round, line_join: LineJoin::Round, ..Stroke::default() };
        match width {
            Some(width) => {
                self.0.stroke_path(&path, &paint, &Stroke { width, ..round }, identity, None)
            }
            None => self.0.fill_path(&path, &paint, FillRule::Winding, identity, None),
        }
    }

    pub fn write(&self, out: &mut dyn Write) -> Result<()> {
        let opaque = self.0.pixels().iter().fold(true, |all, pixel| all & pixel.is_opaque());
        let (kind, channels) =
            if opaque { (png::ColorType::Rgb, 3) } else { (png::ColorType::Rgba, 4) };
        let mut encoder = png::Encoder::new(out, self.0.width(), self.0.height());
        encoder.set_color(kind);
        encoder.set_deflate_compression(png::DeflateCompression::Level(3));
        let mut bytes = memory::zeroed(self.0.width() as usize * channels)?;
        encode_png(encoder, |out| {
            self.0.pixels().chunks(self.0.width() as usize).try_for_each(|row| {
                if opaque {
                    let pixels = bytes.as_chunks_mut().0.iter_mut().zip(row);
                    pixels.for_each(|(bytes, at)| *bytes = [at.red(), at.green(), at.blue()]);
                } else {
                    for (bytes, at) in bytes.as_chunks_mut().0.iter_mut().zip(row) {
                        let at = at.demultiply();
                        *bytes = [at.red(), at.green(), at.blue(), at.alpha()];
                    }
                }
                out.write_all(&bytes)
            })
        })
    }
}

fn trace(path: &mut PathBuilder, points: &[Vec2]) {
    let Some(first) = points.first() else { return };
    path.move_to(first.x, first.y);
    // A single point is a line of no length, which its round ends make a dot.
    points[usize::from(points.len() > 1)..].iter().for_each(|point| path.line_to(point.x, point.y));
}
