//! Rays, and a ray against a triangle.

use glam::{DVec3, Vec3, Vec3Swizzles};

use crate::Result;
use crate::limits::MAX_QUERY_COORDINATE;

/// A half line in space.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Ray {
    /// Where it starts.
    pub origin: DVec3,
    /// Where it points. It may have any length but 0.
    pub direction: DVec3,
    /// How far it reaches.
    pub max_distance: f64,
}

impl Ray {
    /// A ray without end.
    pub fn new(origin: impl Into<DVec3>, direction: impl Into<DVec3>) -> Self {
        Self { origin: origin.into(), direction: direction.into(), max_distance: f64::INFINITY }
    }

    /// This ray with a direction of length 1, or the rule that it breaks.
    pub(crate) fn checked(self) -> Result<Self> {
        self.check().map(|()| self.normalized())
    }

    pub(super) fn check(self) -> Result<()> {
        let Self { origin, direction, max_distance } = self;
        for (name, value) in [("origin", origin), ("direction", direction)] {
            ensure!(
                value.abs().cmple(DVec3::splat(MAX_QUERY_COORDINATE)).all(),
                "the ray's {name} is {:?}; it must be finite and within {MAX_QUERY_COORDINATE:e}",
                value.to_array()
            );
        }
        ensure!(direction != DVec3::ZERO, "the ray's direction is zero; it must point somewhere");
        ensure!(max_distance >= 0.0, "max_distance is {max_distance:?}; it must be 0 or more");
        Ok(())
    }

    pub(super) fn normalized(self) -> Self {
        // Dividing first keeps the square of a tiny direction from becoming 0.
        let direction = (self.direction / self.direction.abs().max_element()).normalize();
        Self { direction, ..self }
    }

    pub(crate) fn at(&self, distance: f64) -> DVec3 {
        self.origin + self.direction * distance
    }

    /// The distance and the point at which it reaches a height, if it does.
    pub(super) fn at_height(&self, height: f64) -> Option<(f64, DVec3)> {
        let distance = (height - self.origin.z) / self.direction.z;
        let point = self.at(distance).with_z(height);
        let within = point.abs().max_element() <= MAX_QUERY_COORDINATE;
        (within && (0.0..=self.max_distance.min(MAX_QUERY_COORDINATE)).contains(&distance))
            .then_some((distance, point))
    }

    /// The distances between which the ray lies in a box.
    pub(crate) fn clip(&self, [min, max]: [DVec3; 2]) -> Option<[f64; 2]> {
        let (mut enter, mut exit) = (0.0, self.max_distance);
        for axis in 0..3 {
            let (start, step) = (self.origin[axis], self.direction[axis]);
            if step != 0.0 {
                let (a, b) = ((min[axis] - start) / step, (max[axis] - start) / step);
                (enter, exit) = (a.min(b).max(enter), a.max(b).min(exit));
            } else if !(min[axis]..=max[axis]).contains(&start) {
                return None;
            }
        }
        (enter <= exit).then_some([enter, exit])
    }
}

/// Where a ray meets a cell.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Hit<I = u32> {
    /// The cell.
    pub cell: I,
    /// How far from the ray's origin.
    pub distance: f64,
    /// The point.
    pub point: DVec3,
    /// The unit normal of the cell's front there, whichever side was hit.
    pub normal: Vec3,
}

/// A ray as the shear that turns it into the Z axis. Each vertex is sheared by itself, so two
/// triangles agree on their shared edge and no ray slips between them.
pub(crate) struct Shot {
    origin: DVec3,
    axes: [usize; 3],
    shear: DVec3,
    slack: f64,
}

impl Shot {
    pub fn new(ray: &Ray) -> Self {
        let along = ray.direction.abs().max_position();
        let axes = [(along + 1) % 3, (along + 2) % 3, along];
        let [x, y, z] = axes.map(|axis| ray.direction[axis]);
        Self { origin: ray.origin, axes, shear: DVec3::new(x, y, 1.0) / z, slack: 0.0 }
    }

    /// The same ray, which also meets a triangle that it misses by this much: two chunks round a
    /// shared vertex differently, and no ray may slip between them.
    pub fn with_slack(self, slack: f64) -> Self {
        Self { slack, ..self }
    }

    /// The distance to a triangle, from either side.
    #[inline]
    pub fn distance(&self, triangle: [DVec3; 3]) -> Option<f64> {
        let [a, b, c] = triangle.map(|corner| {
            let corner = (corner - self.origin).to_array();
            let [x, y, z] = self.axes.map(|axis| corner[axis]);
            DVec3::new(x - self.shear.x * z, y - self.shear.y * z, self.shear.z * z)
        });
        let area = |from: DVec3, to: DVec3| from.xy().perp_dot(to.xy());
        let mut weights = DVec3::new(area(b, c), area(c, a), area(a, b));
        if weights.min_element() < 0.0 && weights.max_element() > 0.0 {
            if self.slack == 0.0 {
                return None;
            }
            // A weight is the distance from an edge, times that edge's length.
            let length = |from: DVec3, to: DVec3| (to - from).xy().abs().element_sum();
            let margins = DVec3::new(length(b, c), length(c, a), length(a, b)) * self.slack;
            weights *= weights.element_sum().signum();
            if weights.cmplt(-margins).any() {
                return None;
            }
            weights = weights.max(DVec3::ZERO);
        }
        // A triangle seen edge on gives NaN.
        Some(weights.dot(DVec3::new(a.z, b.z, c.z)) / weights.element_sum()).filter(|&at| at >= 0.0)
    }
}
