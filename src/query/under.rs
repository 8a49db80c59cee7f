//! Queries by points in space.

use glam::DVec3;

use super::area::{Crossing, collect_sorted};
use super::spot::Spot;
use crate::chunks::{Grid, Zone};
use crate::{CellId, Result, VertexId, check};

/// Picking by absolute points in space, of any height. On a plane these are the queries that take X
/// and Y. On a [planet](crate::grid::Planet) they look toward its center.
impl Grid {
    /// The cell under or over a point: see [`cell_at`](Self::cell_at).
    #[inline]
    pub fn cell_under(&self, point: impl Into<DVec3>) -> Result<CellId> {
        self.find(point.into(), Spot::cell_id)
    }

    /// The cell of a planet at a latitude and a longitude. Any other grid refuses it.
    pub fn cell_at_degrees(&self, latitude: f64, longitude: f64) -> Result<CellId> {
        self.cell_under(self.point_at_degrees(latitude, longitude)?)
    }

    /// The vertex whose quarter of a cell is under a point: see [`vertex_at`](Self::vertex_at).
    pub fn vertex_under(&self, point: impl Into<DVec3>) -> Result<VertexId> {
        self.find(point.into(), Spot::vertex_id)
    }

    /// Fills `cells` with the [cell under](Self::cell_under) each point.
    pub fn cells_under(&self, points: &[DVec3], cells: &mut [CellId]) -> Result<()> {
        check::one_each("cells", cells.len(), "point", points.len())?;
        self.find_all(|index| points[index], Spot::cell_id, cells)
    }

    /// Fills `vertices` with the [vertex under](Self::vertex_under) each point.
    pub fn vertices_under(&self, points: &[DVec3], vertices: &mut [VertexId]) -> Result<()> {
        check::one_each("vertices", vertices.len(), "point", points.len())?;
        self.find_all(|index| points[index], Spot::vertex_id, vertices)
    }

    /// The cells that touch the box with opposite corners `a` and `b`, in rising order. On a planet,
    /// its sides are great circles that run east and north as seen from above its middle.
    pub fn cells_under_box(
        &self,
        a: impl Into<DVec3>,
        b: impl Into<DVec3>,
        cells: &mut Vec<CellId>,
    ) -> Result<()> {
        self.cells_in(Zone::Box(a.into(), b.into()), cells)
    }

    /// The cells within `radius` of `center` along the ground, in rising order.
    pub fn cells_under_circle(
        &self,
        center: impl Into<DVec3>,
        radius: f64,
        cells: &mut Vec<CellId>,
    ) -> Result<()> {
        self.cells_in(Zone::Circle(center.into(), radius), cells)
    }

    /// The cells under or over a straight segment, in the order that it enters them. On a planet
    /// they lie along a great circle.
    pub fn cells_under_segment(
        &self,
        from: impl Into<DVec3>,
        to: impl Into<DVec3>,
        cells: &mut Vec<Crossing<CellId>>,
    ) -> Result<()> {
        let segment = Zone::Segment(from.into(), to.into());
        collect_sorted(cells, Crossing::order, |keep| self.touching(segment, keep))
    }

    fn cells_in(&self, zone: Zone, cells: &mut Vec<CellId>) -> Result<()> {
        collect_sorted(cells, Ord::cmp, |keep| self.touching(zone, |at| keep(at.cell)))
    }
}
