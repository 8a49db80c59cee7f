//! Points in space, and the ground under them: straight down on a plane, and toward the center on a
//! sphere.

use std::f64::consts::PI;

use glam::DVec3;

use super::area::Area;
use super::grid::Grid;
use super::region::Region;
use super::sphere::{GreatArc, direction_of};
use crate::{Chunk, Mesh, Result};

/// An [`Area`] by points in space, not yet checked.
#[derive(Clone, Copy)]
pub(crate) enum Zone {
    /// Any two opposite corners.
    Box(DVec3, DVec3),
    Circle(DVec3, f64),
    Segment(DVec3, DVec3),
}

impl Zone {
    /// What it covers of a plane.
    #[inline]
    pub fn area(self) -> Result<Area> {
        match self {
            Self::Box(a, b) => Area::between(a.truncate(), b.truncate()),
            Self::Circle(center, radius) => Area::circle(center.truncate(), radius),
            Self::Segment(from, to) => Area::segment(from.truncate(), to.truncate()),
        }
    }

    /// An arc of a sphere, and a distance from it that all of the zone lies within.
    pub fn spine(self, radius: f64) -> Result<(GreatArc, f64)> {
        self.area()?;
        let (from, to) = match self {
            Self::Circle(center, distance) => {
                return direction_of("the center", center)
                    .map(|at| (GreatArc::new(at, at), distance));
            }
            Self::Box(a, b) | Self::Segment(a, b) => {
                (direction_of("a point", a)?, direction_of("a point", b)?)
            }
        };
        ensure!(
            (from + to).length() > 1e-6,
            "the points lie at opposite ends of the planet, so no one way joins them; split the query"
        );
        let (arc, middle) = (GreatArc::new(from, to), (from + to).normalize());
        Ok(match self {
            Self::Box(..) => (GreatArc::new(middle, middle), arc.angle() / 2.0 * radius),
            _ => (arc, 0.0),
        })
    }
}

/// Points in space. These work on every grid, and a [planet](crate::grid::Planet) needs them.
impl Grid {
    /// The absolute position of a chunk's center: where to draw its mesh. It is NaN for a chunk that
    /// a planet lacks.
    #[inline]
    pub fn chunk_point(&self, chunk: Chunk) -> DVec3 {
        self.layout.place(chunk, Chunk::ORIGIN)
    }

    /// The same, or the reason why there is none.
    #[inline]
    pub(crate) fn checked_point(&self, chunk: Chunk) -> Result<DVec3> {
        let center = self.chunk_point(chunk);
        if center.is_nan() {
            self.layout.home(chunk)?;
        }
        Ok(center)
    }

    /// The chunk whose outline lies under or over an absolute point: see [`chunk_at`](Self::chunk_at).
    #[inline]
    pub fn chunk_under(&self, point: impl Into<DVec3>) -> Result<Chunk> {
        self.layout.locate_under(point.into()).map(|(chunk, _)| chunk)
    }

    /// The unit vector that points up at an absolute point: +Z on a plane, and outward on a planet.
    pub fn up_at(&self, point: impl Into<DVec3>) -> DVec3 {
        self.source.up(point.into())
    }

    /// How high an absolute point lies: over Z = 0 on a plane, and over the sphere of a planet.
    pub fn altitude_at(&self, point: impl Into<DVec3>) -> f64 {
        self.source.altitude(point.into())
    }

    /// All of a grid that is not endless, as one mesh with ids and absolute positions.
    pub fn whole_mesh(&self) -> Result<Mesh> {
        let all = Region::Around { center: Chunk::ORIGIN, radius: u32::MAX };
        let cells = self.layout.count(all) * self.source.least_cells();
        ensure_limit!(
            cells <= crate::limits::MAX_CELLS as u128,
            "the whole grid has over {} million cells, which is the limit; ask for a region of it",
            crate::limits::MAX_CELLS / 1_000_000
        );
        self.mesh(all, Chunk::ORIGIN)
    }

    /// About how many chunks [`under`](Self::under) visits.
    pub(crate) fn count_under(&self, zone: Zone) -> Result<f64> {
        let layout = &*self.layout;
        let Some(sphere) = layout.sphere() else { return Ok(layout.count_near(zone.area()?)) };
        let (radius, (arc, distance)) = (sphere.radius(), zone.spine(sphere.radius())?);
        let all = layout.count(Region::Around { center: Chunk::ORIGIN, radius: u32::MAX }) as f64;
        let margin = (distance + layout.reach()) / radius;
        Ok(all * (margin * (2.0 * arc.angle() + PI * margin) / (4.0 * PI)).min(1.0))
    }

    /// Calls `visit` with each chunk whose cells may lie under a zone.
    #[inline]
    pub(crate) fn under(
        &self,
        zone: Zone,
        visit: &mut dyn FnMut(Chunk) -> Result<()>,
    ) -> Result<()> {
        match self.layout.sphere() {
            None => self.layout.near(zone.area()?, &mut |chunk, _| visit(chunk)),
            Some(sphere) => zone
                .spine(sphere.radius())
                .and_then(|(arc, within)| sphere.near(arc, within, visit)),
        }
    }

    /// How far apart two absolute points lie along the ground, whatever their heights.
    pub fn ground_distance(&self, from: impl Into<DVec3>, to: impl Into<DVec3>) -> f64 {
        let (from, to) = (from.into(), to.into());
        match self.layout.sphere() {
            None => self.offset(from.truncate(), to.truncate()).length(),
            Some(sphere) => {
                GreatArc::new(self.up_at(from), self.up_at(to)).angle() * sphere.radius()
            }
        }
    }
}
