//! The canvas of an SVG. It holds only numbers and colors, so nothing needs escaping.

use std::io::Write;

use glam::{UVec2, Vec2};

use super::drawing::Figure;
use crate::{Color, Result, memory};

/// The document so far, without its closing tag.
pub(super) struct Svg(Vec<u8>);

impl Svg {
    pub fn new(UVec2 { x, y }: UVec2, background: Color) -> Result<Self> {
        let mut svg = Self(Vec::new());
        svg.text(&format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{x}\" height=\"{y}\" \
             viewBox=\"0 0 {x} {y}\" stroke-linecap=\"round\" stroke-linejoin=\"round\">\n\
             <rect width=\"{x}\" height=\"{y}\""
        ))?;
        svg.color("fill", background)?;
        svg.text("/>\n").map(|()| svg)
    }

    pub fn draw(&mut self, figure: Figure, width: Option<f32>, color: Color) -> Result<()> {
        match figure {
            Figure::Polygon([]) | Figure::Polyline([]) => return Ok(()),
            Figure::Polygon(points) => self.path(points, points.len(), "Z\"")?,
            Figure::Polyline(&[dot]) => self.path(&[dot, dot], 2, "\"")?,
            Figure::Polyline(points) => self.path(points, points.len(), "\"")?,
            Figure::Lines(points) => self.path(points, 2, "\"")?,
            Figure::Circle(center, radius) => {
                self.text("<circle")?;
                self.attribute("cx", center.x)?;
                self.attribute("cy", center.y)?;
                self.attribute("r", radius)?;
            }
        }
        if let Some(width) = width {
            self.text(" fill=\"none\"")?;
            self.attribute("stroke-width", width)?;
        }
        self.color(if width.is_some() { "stroke" } else { "fill" }, color)?;
        self.text("/>\n")
    }

    pub fn write(&self, out: &mut dyn Write) -> Result<()> {
        out.write_all(&self.0)?;
        Ok(out.write_all(b"</svg>\n")?)
    }

    /// Opens a path that lifts the pen after every `run` points.
    fn path(&mut self, points: &[Vec2], run: usize, end: &str) -> Result<()> {
        self.text("<path d=\"")?;
        for (index, point) in points.iter().enumerate() {
            self.text(if index % run == 0 { "M" } else { " " })?;
            self.number(point.x)?;
            self.text(",")?;
            self.number(point.y)?;
        }
        self.text(end)
    }

    fn color(&mut self, name: &str, Color { r, g, b, a }: Color) -> Result<()> {
        memory::reserve(&mut self.0, 64)?;
        write!(self.0, " {name}=\"#{r:02x}{g:02x}{b:02x}\"")?;
        if a < 255 {
            write!(self.0, " {name}-opacity=\"{:.3}\"", f32::from(a) / 255.0)?;
        }
        Ok(())
    }

    fn attribute(&mut self, name: &str, value: f32) -> Result<()> {
        [" ", name, "=\""].into_iter().try_for_each(|text| self.text(text))?;
        self.number(value)?;
        self.text("\"")
    }

    /// Writes a thousandth of a pixel at most, which leaves room to zoom in.
    fn number(&mut self, value: f32) -> Result<()> {
        let rounded = (f64::from(value) * 1000.0).round() / 1000.0 + 0.0;
        self.text(zmij::Buffer::new().format_finite(rounded).trim_end_matches(".0"))
    }

    fn text(&mut self, text: &str) -> Result<()> {
        memory::reserve(&mut self.0, text.len())?;
        self.0.extend_from_slice(text.as_bytes());
        Ok(())
    }
}
