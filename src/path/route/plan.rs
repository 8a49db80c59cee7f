//! Geometry as seen from above: on a plane, which may wrap, or on a sphere.

use glam::{DVec2, DVec3};

use crate::mesh::{Globe, shortest};

/// The surface that routes are planned on. Its points have no height: Z is 0, or they lie on the
/// sphere, where a line is a great circle.
#[derive(Debug, Clone, Copy)]
pub(super) struct Plan {
    pub globe: Option<Globe>,
    pub period: DVec2,
    /// The height of all the ground, if it is known to be level.
    pub level: Option<f64>,
    /// Whether floors may lie over one another.
    pub has_stories: bool,
    /// Points this near are one: more than rounding may move a vertex.
    pub slack: f64,
}

/// A line with a direction, to measure from.
#[derive(Debug, Clone, Copy)]
pub(super) struct Line {
    pub start: DVec3,
    pub along: DVec3,
    pub left: DVec3,
    pub length: f64,
}

impl Line {
    /// How far along the line a point lies, and how far to its left.
    #[inline]
    pub fn place(&self, point: DVec3) -> DVec2 {
        DVec2::new(self.along.dot(point - self.start), self.left.dot(point - self.start))
    }
}

impl Plan {
    #[inline(always)]
    pub fn up(&self, point: DVec3) -> DVec3 {
        self.globe.map_or(DVec3::Z, |globe| (point - globe.center) / globe.radius)
    }

    /// The point of the plan under or over a point in space.
    #[inline(always)]
    pub fn flatten(&self, point: DVec3) -> DVec3 {
        match self.globe {
            None => point.with_z(0.0),
            Some(Globe { center, radius }) => {
                center + (point - center).normalize_or(DVec3::Z) * radius
            }
        }
    }

    /// How high a point in space lies over the plan.
    pub fn height(&self, point: DVec3) -> f64 {
        self.globe.map_or(point.z, |globe| point.distance(globe.center) - globe.radius)
    }

    /// Above 0 if `point` lies to the left of the line from `from` to `to`.
    #[inline(always)]
    pub fn side(&self, from: DVec3, to: DVec3, point: DVec3) -> f64 {
        let (line, way) = (to - from, point - from);
        match self.globe {
            None => line.x * way.y - line.y * way.x,
            Some(_) => line.cross(way).dot(self.up(from)),
        }
    }

    #[inline(always)]
    pub fn distance(&self, from: DVec3, to: DVec3) -> f64 {
        let chord = from.distance(to);
        self.globe.map_or(chord, |Globe { radius, .. }| {
            2.0 * radius * libm::asin((chord / (2.0 * radius)).min(1.0))
        })
    }

    #[inline(always)]
    pub fn same(&self, one: DVec3, other: DVec3) -> bool {
        one.distance_squared(other) <= self.slack * self.slack
    }

    #[inline]
    pub fn line(&self, start: DVec3, end: DVec3) -> Line {
        let (along, length) = (end - start).normalize_and_length();
        let left = self.up(start).cross(along);
        let left = if self.globe.is_some() { left.normalize_or_zero() } else { left };
        Line { start, along, left, length }
    }

    #[inline(always)]
    pub fn between(&self, from: DVec3, to: DVec3, share: f64) -> DVec3 {
        self.flatten(from + (to - from) * share)
    }

    /// The point of a short segment that is nearest to `point`.
    #[inline]
    pub fn nearest(&self, ends: [DVec3; 2], point: DVec3) -> DVec3 {
        self.flatten(nearest(ends, point))
    }

    /// The nearest two points of two short segments that do not cross.
    pub fn bridge(&self, one: [DVec3; 2], other: [DVec3; 2]) -> [DVec3; 2] {
        let mut best = (f64::INFINITY, one);
        for (ends, segment, is_back) in [(one, other, false), (other, one, true)] {
            for end in ends {
                let foot = self.nearest(segment, end);
                if end.distance_squared(foot) < best.0 {
                    best = (
                        end.distance_squared(foot),
                        if is_back { [foot, end] } else { [end, foot] },
                    );
                }
            }
        }
        best.1
    }

    /// The point of a segment that is nearest to where a line crosses it, or to the line's start if
    /// the two are parallel.
    #[inline(always)]
    pub fn crossing(&self, [from, to]: [DVec3; 2], [right, left]: [DVec3; 2]) -> DVec3 {
        let (a, b) = (self.side(from, to, right), self.side(from, to, left));
        if (a - b) * (a - b) <= self.slack * self.slack * from.distance_squared(to) {
            return self.nearest([right, left], from);
        }
        self.between(right, left, (a / (a - b)).clamp(0.0, 1.0))
    }

    /// What to add to `point` for its copy nearest `anchor`, where the world wraps.
    #[inline(always)]
    pub fn laps(&self, anchor: DVec3, point: DVec3) -> DVec3 {
        if self.period == DVec2::ZERO {
            return DVec3::ZERO;
        }
        let way = (point - anchor).truncate();
        let whole = |laps: f64, period: f64| match period {
            0.0 => 0.0,
            _ => (laps / period).round() * period,
        };
        let laps = shortest(way, self.period) - way;
        DVec3::new(whole(laps.x, self.period.x), whole(laps.y, self.period.y), 0.0)
    }

    /// The distance to the nearest copy of a point.
    pub fn gap(&self, from: DVec3, to: DVec3) -> f64 {
        self.distance(from, to + self.laps(from, to))
    }

    /// Whether a convex outline holds a point, or lies within `margin` of it.
    pub fn holds(&self, corners: &[DVec3], point: DVec3, margin: f64) -> bool {
        self.up(corners[0]).dot(self.up(point)) > 0.0
            && edges(corners).all(|[a, b]| {
                let side = self.side(a, b, point);
                side >= 0.0 || side * side <= margin * margin * a.distance_squared(b)
            })
    }

    /// A point moved just far enough toward `center` that it lies on no edge.
    pub fn nudge(&self, point: DVec3, center: DVec3) -> DVec3 {
        self.between(point, center, (4.0 * self.slack / point.distance(center)).min(0.5))
    }
}

/// The point of a straight segment in space that is nearest to `point`.
#[inline]
pub(super) fn nearest([from, to]: [DVec3; 2], point: DVec3) -> DVec3 {
    let way = to - from;
    let share = way.dot(point - from) / way.length_squared().max(f64::MIN_POSITIVE);
    from + way * share.clamp(0.0, 1.0)
}

/// Whether a point is within `slack` of a straight segment in space.
#[inline(always)]
pub(super) fn is_on_segment([from, to]: [DVec3; 2], point: DVec3, slack: f64) -> bool {
    let (along, beyond, most) = (to - from, point - to, slack * slack);
    if along.dot(beyond) >= 0.0 {
        beyond.length_squared() <= most
    } else if along.dot(point - from) <= 0.0 {
        point.distance_squared(from) <= most
    } else {
        along.cross(beyond).length_squared() <= most * along.length_squared()
    }
}

/// The ends of each edge of an outline.
#[inline(always)]
pub(super) fn edges(corners: &[DVec3]) -> impl Iterator<Item = [DVec3; 2]> + Clone {
    (0..corners.len()).map(|at| [corners[at], *corners.get(at + 1).unwrap_or(&corners[0])])
}
