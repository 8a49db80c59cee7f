//! The cell or the vertex at a point.

use glam::DVec2;

use crate::grid::OrganicGrid;
use crate::limits::MAX_QUERY_COORDINATE;
use crate::{Error, Id, Mesh, NONE, Result, check, threads};

/// Points in one job of a batch.
pub(super) const JOB: usize = 4096;

/// What to find at a point.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Target {
    Cell,
    Vertex,
}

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

/// Picking. The first query builds an index, which lasts until the vertices move.
impl Mesh {
    /// The cell at a point, seen from above. The test is exact, so there are no gaps between cells.
    /// Of several that hold the point, as on an edge, it gives the one with the least index.
    ///
    /// ```
    /// use quadrille::{Mesh, glam::{vec2, vec3}};
    ///
    /// let positions = vec![vec3(0., 0., 0.), vec3(1., 0., 0.), vec3(1., 1., 0.), vec3(0., 1., 0.)];
    /// let mesh = Mesh::from_triangles(positions, vec![0, 1, 2, 0, 2, 3])?;
    /// assert_eq!(mesh.cell_at(vec2(0.1, 0.8))?, Some(1));
    /// assert_eq!(mesh.vertex_at(vec2(0.1, 0.8))?, Some(3));
    /// assert_eq!(mesh.cell_at(vec2(2.0, 0.0))?, None);
    /// # Ok::<(), quadrille::Error>(())
    /// ```
    #[inline]
    pub fn cell_at(&self, point: impl Into<DVec2>) -> Result<Option<u32>> {
        let point = check_point("the point", point.into())?;
        Ok(Some(self.cell_index()?.locate(self, point)).filter(|&cell| cell != NONE))
    }

    /// The vertex whose quarter of the cell at a point holds it, as [`ortho`](Self::ortho) would cut
    /// that cell. That is the vertex whose tile is drawn there, and not always the nearest.
    pub fn vertex_at(&self, point: impl Into<DVec2>) -> Result<Option<u32>> {
        let point = point.into();
        let (cell, index) = (self.cell_at(point)?, self.cell_index()?);
        Ok(cell.map(|cell| index.vertex_in(self, cell, point)))
    }

    /// Fills `cells` with the [cell at](Self::cell_at) each point, or [`NONE`].
    pub fn cells_at<P: Into<DVec2> + Copy + Sync>(
        &self,
        points: &[P],
        cells: &mut [u32],
    ) -> Result<()> {
        check::one_each("cells", cells.len(), "point", points.len())?;
        self.pick(Target::Cell, |index| points[index].into(), cells)
    }

    /// Fills `vertices` with the [vertex at](Self::vertex_at) each point, or [`NONE`].
    pub fn vertices_at<P: Into<DVec2> + Copy + Sync>(
        &self,
        points: &[P],
        vertices: &mut [u32],
    ) -> Result<()> {
        check::one_each("vertices", vertices.len(), "point", points.len())?;
        self.pick(Target::Vertex, |index| points[index].into(), vertices)
    }

    pub(crate) fn pick(
        &self,
        target: Target,
        point: impl Fn(usize) -> DVec2 + Sync,
        found: &mut [u32],
    ) -> Result<()> {
        // From C, a single query is a batch of one.
        if let (Target::Cell, [cell]) = (target, &mut *found) {
            let point = check_point("a point", point(0))?;
            *cell = self.cell_index()?.locate(self, point);
            return Ok(());
        }
        (0..found.len()).try_for_each(|index| check_point("a point", point(index)).map(drop))?;
        let index = self.cell_index()?;
        let work = |(job, found): (usize, &mut [u32])| {
            let point = |index| point(job * JOB + index);
            index.locate_all(self, point, found);
            if target == Target::Vertex {
                for (at, found) in found.iter_mut().enumerate().filter(|(_, cell)| **cell != NONE) {
                    *found = index.vertex_in(self, *found, point(at));
                }
            }
            Ok(())
        };
        threads::for_each(found.chunks_mut(JOB).enumerate(), work)
    }
}

/// Picking. Points are absolute, and the chunks round them are made and cached as needed.
impl OrganicGrid {
    /// The cell at a point. Every point has one; on an edge or a vertex it is one of those that
    /// touch it, the same every time.
    #[inline]
    pub fn cell_at(&self, point: impl Into<DVec2>) -> Result<Id> {
        self.find(Target::Cell, point.into())
    }

    /// The vertex whose quarter of the cell at a point holds it: see [`Mesh::vertex_at`].
    pub fn vertex_at(&self, point: impl Into<DVec2>) -> Result<Id> {
        self.find(Target::Vertex, point.into())
    }

    /// Fills `cells` with the [cell at](Self::cell_at) each point.
    pub fn cells_at<P: Into<DVec2> + Copy + Sync>(
        &self,
        points: &[P],
        cells: &mut [Id],
    ) -> Result<()> {
        check::one_each("cells", cells.len(), "point", points.len())?;
        self.pick(Target::Cell, |index| points[index].into(), cells)
    }

    /// Fills `vertices` with the [vertex at](Self::vertex_at) each point.
    pub fn vertices_at<P: Into<DVec2> + Copy + Sync>(
        &self,
        points: &[P],
        vertices: &mut [Id],
    ) -> Result<()> {
        check::one_each("vertices", vertices.len(), "point", points.len())?;
        self.pick(Target::Vertex, |index| points[index].into(), vertices)
    }
}
