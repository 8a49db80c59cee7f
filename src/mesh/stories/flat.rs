//! Lines and convex outlines, as seen from above. An outline runs counter-clockwise.

use glam::DVec2;

/// The line through a segment, to measure from.
#[derive(Debug, Clone, Copy)]
pub(super) struct Line {
    pub start: DVec2,
    /// A unit vector.
    pub along: DVec2,
    pub length: f64,
}

impl Line {
    pub fn new([start, end]: [DVec2; 2]) -> Self {
        let (along, length) = (end - start).normalize_and_length();
        Self { start, along, length }
    }

    pub fn at(&self, along: f64) -> DVec2 {
        self.start + self.along * along
    }

    /// How far along it a point lies.
    pub fn ahead(&self, point: DVec2) -> f64 {
        self.along.dot(point - self.start)
    }

    /// How far to its left a point lies.
    pub fn left(&self, point: DVec2) -> f64 {
        self.along.perp_dot(point - self.start)
    }

    /// Whether a point is within `margin` of the segment.
    pub fn holds(&self, point: DVec2, margin: f64) -> bool {
        self.left(point).abs() <= margin
            && (-margin..=self.length + margin).contains(&self.ahead(point))
    }

    /// Whether an outline reaches more than `margin` to both sides.
    pub fn splits(&self, outline: &[DVec2], margin: f64) -> bool {
        let [least, most] = span(outline.iter().map(|&corner| self.left(corner)));
        least < -margin && most > margin
    }

    /// The stretch of the segment in or along an outline, if that is longer than `margin`.
    pub fn within(&self, outline: &[DVec2], margin: f64) -> Option<[f64; 2]> {
        let [first, last] = span(outline.iter().map(|&corner| self.ahead(corner)));
        let [mut from, mut to] = [first.max(0.0), last.min(self.length)];
        for side in sides(outline) {
            let (depth, rate) = (side.left(self.start) + margin, side.along.perp_dot(self.along));
            if rate > 0.0 {
                from = from.max(-depth / rate);
            } else if rate < 0.0 {
                to = to.min(-depth / rate);
            } else if depth < 0.0 {
                return None;
            }
        }
        (to - from > margin).then_some([from, to])
    }
}

/// The least and the greatest of some numbers.
pub(super) fn span(values: impl IntoIterator<Item = f64>) -> [f64; 2] {
    let widen = |[least, most]: [f64; 2], value: f64| [least.min(value), most.max(value)];
    values.into_iter().fold([f64::INFINITY, f64::NEG_INFINITY], widen)
}

pub(super) fn sides(outline: &[DVec2]) -> impl Iterator<Item = Line> {
    let next = outline.iter().skip(1).chain(outline);
    outline.iter().zip(next).map(|(&start, &end)| Line::new([start, end]))
}

/// Whether a point is in an outline, or within `margin` of it.
pub(super) fn holds(outline: &[DVec2], point: DVec2, margin: f64) -> bool {
    sides(outline).all(|side| side.left(point) >= -margin)
}

/// Whether each of two outlines reaches more than `margin` into the other.
pub(super) fn overlap(one: &[DVec2], other: &[DVec2], margin: f64) -> bool {
    [(one, other), (other, one)].into_iter().all(|(outline, corners)| {
        sides(outline).all(|side| corners.iter().any(|&corner| side.left(corner) > margin))
    })
}

/// The middle of the stretch along which two outlines lie side by side, give or take `margin`.
pub(super) fn contact(one: &[DVec2], other: &[DVec2], margin: f64) -> Option<DVec2> {
    [(one, other), (other, one)].into_iter().find_map(|(outline, corners)| {
        let mut facing =
            sides(outline).filter(|side| corners.iter().all(|&at| side.left(at) <= margin));
        facing.find_map(|side| {
            let on_it = corners.iter().filter(|&&corner| side.left(corner) >= -margin);
            let [from, to] = span(on_it.map(|&corner| side.ahead(corner)));
            let [from, to] = [from.max(0.0), to.min(side.length)];
            (to - from > margin / 3.0).then(|| side.at(from.midpoint(to)))
        })
    })
}
