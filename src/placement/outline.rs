//! The lines and circles that the area blocked by an obstacle is bounded by.

use arrayvec::ArrayVec;
use glam::DVec2;

use super::segment::CORNERS;

#[derive(Debug, Clone, Copy)]
pub(super) enum Curve {
    /// The points `p` with `normal.dot(p) == offset`. The normal has length 1.
    Line {
        normal: DVec2,
        offset: f64,
    },
    Circle {
        center: DVec2,
        radius: f64,
    },
}

/// Whole curves, parts of which bound an area, and a box round that area.
#[derive(Debug)]
pub(super) struct Outline {
    pub curves: ArrayVec<Curve, 14>,
    pub bounds: [DVec2; 2],
}

impl Outline {
    pub fn rectangle(bounds: [DVec2; 2]) -> Self {
        let sides = |corner: DVec2| {
            [DVec2::X, DVec2::Y].map(|normal| Curve::Line { normal, offset: normal.dot(corner) })
        };
        Self { curves: bounds.into_iter().flat_map(sides).collect(), bounds }
    }

    /// Where a square of half side `half` comes within `radius` of the line between two points.
    pub fn swept([from, to]: [DVec2; 2], half: f64, radius: f64) -> Self {
        let reach = half + radius;
        let mut outline = Self::rectangle([from.min(to) - reach, from.max(to) + reach]);
        if half == 0.0 {
            outline.curves.clear();
        }
        for corner in &CORNERS[..if half == 0.0 { 1 } else { 4 }] {
            let circle = |end| Curve::Circle { center: end + corner * half, radius };
            outline.curves.extend([from, to].map(circle));
        }
        if let Some(normal) = (to - from).perp().try_normalize() {
            let width = radius + half * normal.abs().element_sum();
            let side = |by| Curve::Line { normal, offset: normal.dot(from) + by };
            outline.curves.extend([-width, width].map(side));
        }
        outline
    }
}

impl Curve {
    /// Its nearest point to the origin.
    pub fn nearest(self) -> DVec2 {
        match self {
            Self::Line { normal, offset } => normal * offset,
            Self::Circle { center, radius } => center - center.normalize_or(DVec2::X) * radius,
        }
    }

    /// Where it crosses another. A point that is not finite stands for none.
    pub fn crossings(self, other: Self) -> [DVec2; 2] {
        match (self, other) {
            (Self::Line { normal, offset }, Self::Line { normal: across, offset: target }) => {
                let (start, along) = (normal * offset, normal.perp());
                [start + along * ((target - across.dot(start)) / across.dot(along)), DVec2::NAN]
            }
            (Self::Line { normal, offset }, Self::Circle { center, radius })
            | (Self::Circle { center, radius }, Self::Line { normal, offset }) => {
                chord(center, radius, normal, offset - normal.dot(center))
            }
            (Self::Circle { center, radius }, Self::Circle { center: other, radius: theirs }) => {
                let apart = center.distance(other);
                let height = (apart + (radius - theirs) * (radius + theirs) / apart) * 0.5;
                chord(center, radius, (other - center) / apart, height)
            }
        }
    }
}

/// The ends of the chord that lies `height` from a circle's center, along `normal`.
fn chord(center: DVec2, radius: f64, normal: DVec2, height: f64) -> [DVec2; 2] {
    let half = normal.perp() * ((radius - height) * (radius + height)).sqrt();
    [half, -half].map(|half| center + normal * height + half)
}
