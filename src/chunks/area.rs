//! The parts of the ground that a query can ask about.

use std::f64::consts::PI;

use glam::DVec2;

use crate::limits::MAX_QUERY_COORDINATE;
use crate::{Error, Result};

#[inline]
pub(crate) fn check_point(name: &str, point: DVec2) -> Result<DVec2> {
    #[cold]
    fn refusal(name: &str, x: f64, y: f64) -> Error {
        invalid!("{name} is ({x:?}, {y:?}); it must be finite and within {MAX_QUERY_COORDINATE:e}")
    }
    match point.abs().cmple(DVec2::splat(MAX_QUERY_COORDINATE)).all() {
        true => Ok(point),
        false => Err(refusal(name, point.x, point.y)),
    }
}

/// A part of the ground, with its rim.
#[derive(Clone, Copy)]
pub(crate) enum Area {
    /// The least and the greatest corner.
    Box(DVec2, DVec2),
    Circle(DVec2, f64),
    Segment(DVec2, DVec2),
}

impl Area {
    /// The box with any two opposite corners.
    pub fn between(a: DVec2, b: DVec2) -> Result<Self> {
        let (a, b) = (check_point("a corner", a)?, check_point("a corner", b)?);
        Ok(Self::Box(a.min(b), a.max(b)))
    }

    pub fn circle(center: DVec2, radius: f64) -> Result<Self> {
        ensure!(
            (0.0..=MAX_QUERY_COORDINATE).contains(&radius),
            "the radius is {radius:?}; it must be from 0 to {MAX_QUERY_COORDINATE:e}"
        );
        Ok(Self::Circle(check_point("the center", center)?, radius))
    }

    pub fn segment(from: DVec2, to: DVec2) -> Result<Self> {
        Ok(Self::Segment(check_point("from", from)?, check_point("to", to)?))
    }

    /// The same area, counted from `origin`.
    #[inline]
    pub fn seen_from(self, origin: DVec2) -> Self {
        match self {
            Self::Box(min, max) => Self::Box(min - origin, max - origin),
            Self::Circle(center, radius) => Self::Circle(center - origin, radius),
            Self::Segment(from, to) => Self::Segment(from - origin, to - origin),
        }
    }

    /// The least and the greatest corner of the box round it.
    pub fn bounds(self) -> [DVec2; 2] {
        match self {
            Self::Box(min, max) => [min, max],
            Self::Circle(center, radius) => [center - radius, center + radius],
            Self::Segment(from, to) => [from.min(to), from.max(to)],
        }
    }

    /// A segment, and a distance from it that all of the area lies within.
    pub fn spine(self) -> ([DVec2; 2], f64) {
        match self {
            Self::Box(min, max) => {
                let half = (max - min).min_element() / 2.0;
                ([min + half, max - half], half * std::f64::consts::SQRT_2)
            }
            Self::Circle(center, radius) => ([center; 2], radius),
            Self::Segment(from, to) => ([from, to], 0.0),
        }
    }

    /// Whether a point is within `margin` of the area.
    #[inline]
    pub fn is_near(self, point: DVec2, margin: f64) -> bool {
        let (nearest, margin) = match self {
            Self::Box(min, max) => (point.max(min).min(max), margin),
            Self::Circle(center, radius) => (center, radius + margin),
            Self::Segment(from, to) => {
                let share = (point - from).dot(to - from) / from.distance_squared(to);
                // `max` turns the NaN of a segment without length into 0.
                (from + (to - from) * f64::max(share, 0.0).min(1.0), margin)
            }
        };
        point.distance_squared(nearest) <= margin * margin
    }

    /// The size of all that is within `margin` of the area.
    pub fn size_with(self, margin: f64) -> f64 {
        match self {
            Self::Box(min, max) => (max - min + 2.0 * margin).element_product(),
            Self::Circle(_, radius) => PI * (radius + margin).powi(2),
            Self::Segment(from, to) => margin * (2.0 * from.distance(to) + PI * margin),
        }
    }
}
