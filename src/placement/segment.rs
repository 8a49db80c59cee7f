//! One stretch of a path, and what is too near to it.

use glam::DVec2;

/// The corners of a square of side 2 round the origin.
pub(super) const CORNERS: [DVec2; 4] =
    [DVec2::ONE, DVec2::new(-1.0, 1.0), DVec2::NEG_ONE, DVec2::new(1.0, -1.0)];

/// One stretch of a path.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Segment {
    /// Where it starts and where it ends.
    pub ends: [DVec2; 2],
    /// The radius of its path.
    pub radius: f64,
    /// The number of its path.
    pub path: u32,
    /// Its number within the path: it starts at that point.
    pub index: u32,
}

impl Segment {
    /// Whether it comes within `distance` of the square of half side `half` round `center`.
    #[inline]
    pub(super) fn is_near(&self, center: DVec2, half: f64, distance: f64) -> bool {
        if half == 0.0 {
            self.is_near_point(center, distance)
        } else {
            self.is_near_square(center, half, distance)
        }
    }

    /// About how far the square of half side `half` round `center` reaches into the path.
    pub(super) fn depth(&self, center: DVec2, half: f64) -> f64 {
        let (along, offset) = (self.ends[1] - self.ends[0], center - self.ends[0]);
        let share = along.dot(offset) / along.length_squared().max(f64::MIN_POSITIVE);
        let away = offset - along * share.clamp(0.0, 1.0);
        self.radius + half * away.normalize_or(DVec2::ONE).abs().element_sum() - away.length()
    }

    /// Nothing is divided and no root taken, so whole numbers on the boundary are judged exactly.
    #[inline]
    fn is_near_point(&self, point: DVec2, distance: f64) -> bool {
        let ([from, to], limit) = (self.ends, distance * distance);
        let (along, offset) = (to - from, point - from);
        let (ahead, aside, length) =
            (along.dot(offset), along.perp_dot(offset), along.length_squared());
        let beside = (ahead > 0.0) & (ahead < length) & (aside * aside <= limit * length);
        beside | (offset.length_squared() <= limit) | (point.distance_squared(to) <= limit)
    }

    /// Two convex shapes that do not cross are nearest at a corner of one of them.
    fn is_near_square(&self, center: DVec2, half: f64, distance: f64) -> bool {
        let [from, to] = self.ends.map(|end| end - center);
        let along = self.ends[1] - self.ends[0];
        let crosses = from.min(to).max_element() <= half
            && from.max(to).min_element() >= -half
            && along.perp_dot(from).abs() <= half * along.abs().element_sum();
        let gap = |end: DVec2| (end.abs() - half).max(DVec2::ZERO).length_squared();
        crosses
            || gap(from).min(gap(to)) <= distance * distance
            || CORNERS.iter().any(|&corner| self.is_near_point(center + corner * half, distance))
    }
}
