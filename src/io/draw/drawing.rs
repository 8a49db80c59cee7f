//! Shapes in world coordinates, drawn to PNG or SVG.

use std::io::Write;
use std::path::Path;

use glam::{DVec2, UVec2, Vec2, dvec2};

use super::figure::Figure;
use super::pixels::Pixels;
use super::svg::Svg;
use crate::io::{Format, write_file};
use crate::{Color, Result, check, limits, memory};

/// How far from the picture a point is kept, in pixels. The rasterizer works in fixed point.
const REACH: f64 = 4e6;

/// An anti-aliased picture of part of the plane, with +Y upward. Later shapes cover earlier ones.
///
/// Points are `Vec2`s or `DVec2`s, and widths and radii are in the same units as they are.
///
/// ```
/// use quadrille::{Color, glam::vec2, io::{Drawing, Format}};
///
/// let white = Color::rgb(255, 255, 255);
/// let mut drawing = Drawing::new(Format::Svg, vec2(0., 0.), vec2(4., 2.), 400, white)?;
/// drawing.fill_circle(vec2(1., 1.), 0.5, Color::rgb(200, 0, 0))?;
/// let mut svg = Vec::new();
/// drawing.write(&mut svg)?;
/// assert!(String::from_utf8_lossy(&svg).contains(r#"<circle cx="100" cy="100" r="50""#));
/// # Ok::<(), quadrille::Error>(())
/// ```
pub struct Drawing {
    pub(super) canvas: Canvas,
    size: UVec2,
    top_left: DVec2,
    /// Pixels to a unit.
    scale: f64,
    points: Vec<Vec2>,
}

pub(super) enum Canvas {
    Pixels(Pixels),
    Svg(Svg),
}

impl Drawing {
    /// A picture of the box from `min` to `max`, whose longer side has `pixels` pixels.
    pub fn new(
        format: Format,
        min: impl Into<DVec2>,
        max: impl Into<DVec2>,
        pixels: u32,
        background: Color,
    ) -> Result<Self> {
        let (min, max) = (min.into(), max.into());
        let (extent, longest) = (max - min, (max - min).max_element());
        let scale = f64::from(pixels) / longest;
        ensure!(pixels > 0, "a picture needs at least 1 pixel to a side");
        ensure!(
            extent.is_finite() && extent.min_element() >= 0.0 && scale.is_finite(),
            "a picture cannot show the box from {min} to {max}; it must be finite and not empty"
        );
        let size = (extent * scale).round().max(DVec2::ONE).as_uvec2();
        check::count("pixels to a side", pixels, limits::MAX_PICTURE_SIDE)?;
        check::count("pixels", size.as_u64vec2().element_product(), limits::MAX_PICTURE_PIXELS)?;
        let canvas = match format {
            Format::Png => Canvas::Pixels(Pixels::new(size, background)?),
            Format::Svg => Canvas::Svg(Svg::new(size, background)?),
            _ => {
                return Err(invalid!(
                    "a picture cannot be written in that format; use .png or .svg"
                ));
            }
        };
        let top_left = min + extent / 2.0 + size.as_dvec2() * dvec2(-0.5, 0.5) / scale;
        Ok(Self { canvas, size, top_left, scale, points: Vec::new() })
    }

    /// As [`new`](Self::new), with a margin round the box, which may then be a single point.
    pub fn around(
        format: Format,
        min: impl Into<DVec2>,
        max: impl Into<DVec2>,
        pixels: u32,
        background: Color,
    ) -> Result<Self> {
        let (min, max) = (min.into(), max.into());
        let longest = (max - min).max_element();
        let margin = if longest > 0.0 { longest * 0.025 } else { min.abs().max_element().max(1.0) };
        Self::new(format, min - margin, max + margin, pixels, background)
    }

    /// The width and height in pixels.
    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// The length of one pixel, for lines that are to be thin at any scale.
    pub fn pixel(&self) -> f64 {
        self.scale.recip()
    }

    /// Where a point is in the picture: pixels to the right of its top left corner, and below it.
    #[inline]
    pub fn to_pixels(&self, point: impl Into<DVec2>) -> Vec2 {
        let pixels = (point.into() - self.top_left) * dvec2(self.scale, -self.scale);
        pixels.clamp(DVec2::splat(-REACH), DVec2::splat(REACH)).as_vec2()
    }

    /// Fills a polygon.
    pub fn fill_polygon(
        &mut self,
        corners: impl IntoIterator<Item: Into<DVec2>>,
        color: Color,
    ) -> Result<()> {
        self.take_points(corners)?;
        self.canvas.draw(Figure::Polygon(&self.points), None, color)
    }

    /// Draws the outline of a polygon.
    pub fn stroke_polygon(
        &mut self,
        corners: impl IntoIterator<Item: Into<DVec2>>,
        width: f64,
        color: Color,
    ) -> Result<()> {
        let width = self.length("the width", width)?;
        self.take_points(corners)?;
        self.canvas.draw(Figure::Polygon(&self.points), Some(width), color)
    }

    /// Draws a line through the points, with round joints and ends.
    pub fn polyline(
        &mut self,
        points: impl IntoIterator<Item: Into<DVec2>>,
        width: f64,
        color: Color,
    ) -> Result<()> {
        let width = self.length("the width", width)?;
        self.take_points(points)?;
        self.canvas.draw(Figure::Polyline(&self.points), Some(width), color)
    }

    /// Draws a separate line between each pair of points, with round ends.
    pub fn lines<P: Into<DVec2>>(
        &mut self,
        lines: impl IntoIterator<Item = [P; 2]>,
        width: f64,
        color: Color,
    ) -> Result<()> {
        // The time to draw one path grows faster than its length.
        const POINTS_PER_PATH: usize = 256;
        let width = self.length("the width", width)?;
        let mut points = lines.into_iter().flatten().peekable();
        while points.peek().is_some() {
            self.take_points(points.by_ref().take(POINTS_PER_PATH))?;
            self.canvas.draw(Figure::Lines(&self.points), Some(width), color)?;
        }
        Ok(())
    }

    /// Fills a circle.
    pub fn fill_circle(
        &mut self,
        center: impl Into<DVec2>,
        radius: f64,
        color: Color,
    ) -> Result<()> {
        let circle = Figure::Circle(self.point(center)?, self.length("the radius", radius)?);
        self.canvas.draw(circle, None, color)
    }

    /// Draws the outline of a circle.
    pub fn stroke_circle(
        &mut self,
        center: impl Into<DVec2>,
        radius: f64,
        width: f64,
        color: Color,
    ) -> Result<()> {
        let circle = Figure::Circle(self.point(center)?, self.length("the radius", radius)?);
        let width = self.length("the width", width)?;
        self.canvas.draw(circle, Some(width), color)
    }

    /// Writes the picture, in the format that it was made for.
    pub fn write(&self, out: &mut dyn Write) -> Result<()> {
        match &self.canvas {
            Canvas::Pixels(pixels) => pixels.write(out),
            Canvas::Svg(svg) => svg.write(out),
        }
    }

    /// Replaces the file at `path` with the picture.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        write_file(path, |out| self.write(out))
    }

    fn point(&self, point: impl Into<DVec2>) -> Result<Vec2> {
        let point = point.into();
        ensure!(point.is_finite(), "cannot draw the point {point}; it must be finite");
        Ok(self.to_pixels(point))
    }

    fn length(&self, name: &str, length: f64) -> Result<f32> {
        ensure!(
            length.is_finite() && length >= 0.0,
            "{name} is {length}; it must be finite and not negative"
        );
        Ok((length * self.scale).min(REACH) as f32)
    }

    fn take_points(&mut self, points: impl IntoIterator<Item: Into<DVec2>>) -> Result<()> {
        self.points.clear();
        points.into_iter().try_for_each(|point| {
            let point = self.point(point)?;
            memory::push(&mut self.points, point)
        })
    }
}

impl Canvas {
    /// Strokes a figure with lines of `width`, or fills it if there is none.
    fn draw(&mut self, figure: Figure, width: Option<f32>, color: Color) -> Result<()> {
        match self {
            // To the rasterizer a width of 0 is a hairline; to SVG it is nothing.
            _ if width == Some(0.0) => {}
            Self::Pixels(pixels) => pixels.draw(figure, width, color),
            Self::Svg(svg) => {
                svg.draw(figure, width.is_none().then_some(color), width.zip(Some(color)))?
            }
        }
        Ok(())
    }
}
