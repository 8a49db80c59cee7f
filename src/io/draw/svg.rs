//! The canvas of an SVG. It holds only numbers and colors, so nothing needs escaping.

use std::io::Write;

use glam::{UVec2, Vec2};

use super::figure::Figure;
use crate::io::rows::Text;
use crate::{Color, Result};

/// The document so far, without its closing tag. Thousandths of a pixel leave room to zoom in.
pub(super) struct Svg(Text);

impl Svg {
    pub fn new(UVec2 { x, y }: UVec2, background: Color) -> Result<Self> {
        let mut svg = Self(Text::default());
        svg.0.put(&format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{x}\" height=\"{y}\" \
             viewBox=\"0 0 {x} {y}\" stroke-linecap=\"round\" stroke-linejoin=\"round\">\n\
             <rect width=\"{x}\" height=\"{y}\""
        ))?;
        svg.color(" fill", background)?;
        svg.0.put("/>\n").map(|()| svg)
    }

    /// Adds a figure with a fill, with a stroke of some width, or with both.
    pub fn draw(
        &mut self,
        figure: Figure,
        fill: Option<Color>,
        stroke: Option<(f32, Color)>,
    ) -> Result<()> {
        match figure {
            Figure::Polygon([]) | Figure::Polyline([]) => return Ok(()),
            Figure::Polygon(points) => self.path(points, points.len(), "Z\"")?,
            Figure::Polyline(&[dot]) => self.path(&[dot, dot], 2, "\"")?,
            Figure::Polyline(points) => self.path(points, points.len(), "\"")?,
            Figure::Lines(points) => self.path(points, 2, "\"")?,
            Figure::Circle(center, radius) => {
                self.0.put("<circle")?;
                self.attribute(" cx", center.x)?;
                self.attribute(" cy", center.y)?;
                self.attribute(" r", radius)?;
            }
        }
        match fill {
            Some(color) => self.color(" fill", color)?,
            None => self.0.put(" fill=\"none\"")?,
        }
        if let Some((width, color)) = stroke {
            self.attribute(" stroke-width", width)?;
            self.color(" stroke", color)?;
        }
        self.0.put("/>\n")
    }

    pub fn write(&self, out: &mut dyn Write) -> Result<()> {
        out.write_all(self.0.bytes())?;
        Ok(out.write_all(b"</svg>\n")?)
    }

    /// Opens a path that lifts the pen after every `run` points.
    fn path(&mut self, points: &[Vec2], run: usize, end: &str) -> Result<()> {
        self.0.put("<path d=\"")?;
        for (index, point) in points.iter().enumerate() {
            self.0.put(if index % run == 0 { "M" } else { " " })?;
            self.0.thousandths(point.x)?;
            self.0.put(",")?;
            self.0.thousandths(point.y)?;
        }
        self.0.put(end)
    }

    /// `name` starts with a space, here and in `attribute`.
    fn color(&mut self, name: &str, Color { r, g, b, a }: Color) -> Result<()> {
        self.0.put(name)?;
        self.0.put("=\"#")?;
        self.0.hex([r, g, b])?;
        self.0.put("\"")?;
        if a < 255 {
            self.0.put(name)?;
            self.attribute("-opacity", f32::from(a) / 255.0)?;
        }
        Ok(())
    }

    fn attribute(&mut self, name: &str, value: f32) -> Result<()> {
        self.0.put(name)?;
        self.0.put("=\"")?;
        self.0.thousandths(value)?;
        self.0.put("\"")
    }
}
