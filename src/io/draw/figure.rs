//! What a canvas is asked to draw.

use glam::Vec2;

/// A shape in pixels.
#[derive(Clone, Copy)]
pub(super) enum Figure<'a> {
    Polygon(&'a [Vec2]),
    Polyline(&'a [Vec2]),
    /// Separate lines, each from an even point to the next.
    Lines(&'a [Vec2]),
    Circle(Vec2, f32),
}
