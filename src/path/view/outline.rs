//! Walls as seen from above, and whether a segment touches one.

use glam::{DVec2, DVec3};

use crate::chunks::Frame;
use crate::mesh::Globe;

/// The unit vector that points up at a point.
#[inline]
pub(super) fn up(globe: Option<Globe>, point: DVec3) -> DVec3 {
    globe.map_or(DVec3::Z, |globe| (point - globe.center).normalize_or(DVec3::Z))
}

/// Shows the ground from above, counted from a point. A planet's great circles are straight in it.
#[derive(Clone, Copy)]
pub(super) struct Lens {
    origin: DVec2,
    curved: Option<(Frame, DVec3)>,
}

impl Lens {
    /// On a planet it is truest halfway between `from` and `to`.
    pub fn new(globe: Option<Globe>, from: DVec3, to: DVec3) -> Self {
        let curved = globe.map(|globe| {
            let up = (up(Some(globe), from) + up(Some(globe), to)).normalize_or(DVec3::Z);
            (Frame::new(up, globe.radius), globe.center)
        });
        Self { origin: Self { origin: DVec2::ZERO, curved }.show(from), curved }
    }

    /// Whether it only moves points, so that circles stay circles.
    #[inline(always)]
    pub fn is_flat(&self) -> bool {
        self.curved.is_none()
    }

    #[inline(always)]
    pub fn show(&self, point: DVec3) -> DVec2 {
        match &self.curved {
            None => point.truncate() - self.origin,
            Some((frame, center)) => frame.flatten(point - *center) - self.origin,
        }
    }
}

/// A segment from the origin, as a box with some width. The box is the same from either end.
#[derive(Clone, Copy)]
pub(super) struct Beam {
    direction: DVec2,
    length: f64,
}

impl Beam {
    #[inline]
    pub fn new(end: DVec2) -> Self {
        let length = end.length();
        Self { direction: if length > 0.0 { end / length } else { DVec2::X }, length }
    }

    /// Whether an edge comes within `beside` of the segment, once that is longer by `past` at each end.
    #[inline(always)]
    pub fn touches(self, [a, b]: [DVec2; 2], beside: f64, past: f64) -> bool {
        let (off_a, off_b) = (self.direction.perp_dot(a), self.direction.perp_dot(b));
        if (off_a > beside) & (off_b > beside) | (off_a < -beside) & (off_b < -beside) {
            return false;
        }
        let (along_a, along_b) = (self.direction.dot(a), self.direction.dot(b));
        let slope = (along_b - along_a) / (off_b - off_a);
        let clip = |along: f64, off: f64| match off.abs() > beside {
            true => along + (beside.copysign(off) - off) * slope,
            false => along,
        };
        let (along_a, along_b) = (clip(along_a, off_a), clip(along_b, off_b));
        along_a.max(along_b) >= -past && along_a.min(along_b) <= self.length + past
    }
}

/// The two ends of each side of a polygon.
#[inline(always)]
pub(super) fn sides(corners: &[DVec2]) -> impl Iterator<Item = [DVec2; 2]> {
    let mut last = corners.last().copied().unwrap_or_default();
    corners.iter().map(move |&corner| [std::mem::replace(&mut last, corner), corner])
}
