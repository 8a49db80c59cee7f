//! Ground that curves round the origin, and how a part of it looks from above.

use std::f64::consts::PI;
use std::sync::OnceLock;

use glam::{DVec2, DVec3};

use crate::limits::MAX_QUERY_COORDINATE;
use crate::mesh::cached;
use crate::{Chunk, Csr, Error, Mesh, Result, memory};

/// What a layout on a sphere answers in place of its questions about a plane.
pub(crate) trait Sphere {
    fn radius(&self) -> f64;

    /// The center of a chunk that it has, as a unit vector.
    fn direction(&self, chunk: Chunk) -> DVec3;

    /// Calls `visit` with each chunk whose cells may lie within `distance` of an arc, along the
    /// ground.
    fn near(
        &self,
        arc: GreatArc,
        distance: f64,
        visit: &mut dyn FnMut(Chunk) -> Result<()>,
    ) -> Result<()>;
}

/// A point of which only X and Y are known. A plane needs no more, and a sphere refuses it.
#[inline]
pub(crate) fn from_above(point: impl Into<DVec2>) -> DVec3 {
    point.into().extend(f64::NAN)
}

#[cold]
pub(crate) fn needs_space() -> Error {
    invalid!(
        "a point of a planet has three coordinates, and this call has two; use one such as \
         cell_under or cell_points"
    )
}

/// The unit vector toward a user's point.
pub(crate) fn direction_of(name: &str, point: DVec3) -> Result<DVec3> {
    if point.z.is_nan() && point.truncate().is_finite() {
        return Err(needs_space());
    }
    ensure!(
        point.abs().cmple(DVec3::splat(MAX_QUERY_COORDINATE)).all(),
        "{name} is {:?}; it must be finite and within {MAX_QUERY_COORDINATE:e}",
        point.to_array()
    );
    ensure!(
        point != DVec3::ZERO,
        "{name} is the planet's center; give a point over or under a cell"
    );
    // Dividing first keeps the square of a tiny point from becoming 0.
    Ok((point / point.abs().max_element()).normalize())
}

/// The straight distance between two unit vectors that are an angle apart.
#[inline]
pub(crate) fn chord(angle: f64) -> f64 {
    if angle < PI { 2.0 * libm::sin(angle / 2.0) } else { f64::INFINITY }
}

/// The shorter way between two unit vectors.
#[derive(Clone, Copy)]
pub(crate) struct GreatArc {
    pub ends: [DVec3; 2],
    /// The unit normal of its great circle, or zero if it has no length.
    normal: DVec3,
}

impl GreatArc {
    #[inline]
    pub fn new(from: DVec3, to: DVec3) -> Self {
        // The difference keeps the precision that the cross product of two near vectors would lose.
        Self { ends: [from, to], normal: from.cross(to - from).normalize_or_zero() }
    }

    pub fn angle(self) -> f64 {
        2.0 * libm::asin((self.ends[0].distance(self.ends[1]) / 2.0).min(1.0))
    }

    /// The square of the [`chord`] from a unit vector to the nearest point of the arc.
    #[inline]
    pub fn chord_squared_to(self, point: DVec3) -> f64 {
        let [from, to] = self.ends;
        let past = |end: DVec3| self.normal.cross(end).dot(point - end);
        if past(from) > 0.0 && past(to) < 0.0 {
            let sine = self.normal.dot(point - from);
            return 2.0 * sine * sine / (1.0 + (1.0 - sine * sine).max(0.0).sqrt());
        }
        point.distance_squared(from).min(point.distance_squared(to))
    }
}

/// The plane that touches a sphere at one point, as seen from the sphere's center. Great circles are
/// straight in it, and heights do not show.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Frame {
    pub east: DVec3,
    pub north: DVec3,
    pub up: DVec3,
    radius: f64,
}

impl Frame {
    /// At the north pole, east is +X and north is +Y.
    pub fn new(up: DVec3, radius: f64) -> Self {
        let east = DVec3::Z.cross(up).normalize_or(DVec3::X);
        Self { east, north: up.cross(east), up, radius }
    }

    /// Where an absolute point shows. One behind the horizon shows very far away.
    #[inline]
    pub fn flatten(&self, point: DVec3) -> DVec2 {
        let across = DVec2::new(point.dot(self.east), point.dot(self.north));
        let least = across.abs().max_element() * 1e-6 + f64::MIN_POSITIVE;
        across / point.dot(self.up).max(least) * self.radius
    }

    /// The absolute point of the plane that shows there.
    #[inline]
    pub fn raise(&self, point: DVec2) -> DVec3 {
        self.up * self.radius + self.east * point.x + self.north * point.y
    }
}

/// How a chunk of a sphere looks from above.
#[derive(Debug)]
pub(super) struct Chart {
    pub frame: Frame,
    plan: OnceLock<Mesh>,
}

impl Chart {
    pub fn new(frame: Frame) -> Box<Self> {
        Box::new(Self { frame, plan: OnceLock::new() })
    }

    /// The chunk's `mesh`, which counts from `center`, laid flat.
    pub fn plan(&self, mesh: &Mesh, center: DVec3) -> Result<&Mesh> {
        cached(&self.plan, || {
            let flat = |at: &glam::Vec3| self.frame.flatten(center + at.as_dvec3()).as_vec2();
            let positions = memory::collect(mesh.positions.iter().map(|at| flat(at).extend(0.0)))?;
            let (offsets, items) = (&mesh.cells.offsets, &mesh.cells.items);
            let cells = Csr { offsets: memory::copy(offsets)?, items: memory::copy(items)? };
            Ok(Mesh::trusted(positions, cells))
        })
    }
}
