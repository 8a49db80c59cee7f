//! The cell or the vertex of a mesh at a point.

use glam::DVec2;

use crate::chunks::check_point;
use crate::{Mesh, NONE, Result, check, threads};

/// Points in one job of a batch.
const JOB: usize = 4096;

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
        self.pick(|index| points[index].into(), cells)
    }

    /// Fills `vertices` with the [vertex at](Self::vertex_at) each point, or [`NONE`].
    pub fn vertices_at<P: Into<DVec2> + Copy + Sync>(
        &self,
        points: &[P],
        vertices: &mut [u32],
    ) -> Result<()> {
        check::one_each("vertices", vertices.len(), "point", points.len())?;
        self.pick(|index| points[index].into(), vertices)?;
        let index = self.cell_index()?;
        threads::for_each(vertices.chunks_mut(JOB).zip(points.chunks(JOB)), |(found, points)| {
            for (found, &point) in found.iter_mut().zip(points).filter(|(cell, _)| **cell != NONE) {
                *found = index.vertex_in(self, *found, point.into());
            }
            Ok(())
        })
    }

    pub(crate) fn pick(
        &self,
        point: impl Fn(usize) -> DVec2 + Sync,
        found: &mut [u32],
    ) -> Result<()> {
        // From C, a single query is a batch of one.
        if let [cell] = found {
            let point = check_point("a point", point(0))?;
            *cell = self.cell_index()?.locate(self, point);
            return Ok(());
        }
        (0..found.len()).try_for_each(|index| check_point("a point", point(index)).map(drop))?;
        let index = self.cell_index()?;
        threads::for_each(found.chunks_mut(JOB).enumerate(), |(job, found)| {
            index.locate_all(self, |index| point(job * JOB + index), found);
            Ok(())
        })
    }
}
