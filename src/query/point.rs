//! The cell or the vertex at a point.

use std::sync::Arc;

use glam::DVec2;

use super::Land;
use crate::grid::{OrganicGrid, Patch};
use crate::limits::MAX_QUERY_COORDINATE;
use crate::mesh::spatial::polygon::Polygon;
use crate::{Chunk, Id, Mesh, NONE, Result, check, threads};

/// Points in one job of a batch.
const JOB: usize = 4096;
/// The most chunks that such a job keeps at hand.
const HELD: usize = 128;

/// What to find at a point.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Target {
    Cell,
    Vertex,
}

#[inline]
pub(crate) fn check_point(name: &str, point: DVec2) -> Result<DVec2> {
    ensure!(
        point.abs().cmple(DVec2::splat(MAX_QUERY_COORDINATE)).all(),
        "{name} is ({:?}, {:?}); it must be finite and within {MAX_QUERY_COORDINATE:e}",
        point.x,
        point.y
    );
    Ok(point)
}

/// The vertex whose quarter of `cell` holds `point`.
#[inline]
fn vertex_in(mesh: &Mesh, cell: u32, point: DVec2) -> u32 {
    let polygon = Polygon::new(mesh, cell);
    polygon.vertices[polygon.quarter(point)]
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
        Ok(self.cell_at(point)?.map(|cell| vertex_in(self, cell, point)))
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
        (0..found.len()).try_for_each(|index| check_point("a point", point(index)).map(drop))?;
        let index = self.cell_index()?;
        threads::for_each(found.chunks_mut(JOB).enumerate(), |(job, found)| {
            let point = |index| point(job * JOB + index);
            index.locate_all(self, point, found);
            if target == Target::Vertex {
                for (index, found) in found.iter_mut().enumerate().filter(|(_, at)| **at != NONE) {
                    *found = vertex_in(self, *found, point(index));
                }
            }
            Ok(())
        })
    }
}

/// Picking. Points are absolute, and the chunks round them are made and cached as needed.
impl OrganicGrid {
    /// The cell at a point. Every point has one; on an edge or a vertex it is one of those that
    /// touch it, the same every time.
    #[inline]
    pub fn cell_at(&self, point: impl Into<DVec2>) -> Result<Id> {
        self.find(Target::Cell, point.into(), &mut [None])
    }

    /// The vertex whose quarter of the cell at a point holds it: see [`Mesh::vertex_at`].
    pub fn vertex_at(&self, point: impl Into<DVec2>) -> Result<Id> {
        self.find(Target::Vertex, point.into(), &mut [None])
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

    pub(crate) fn pick(
        &self,
        target: Target,
        point: impl Fn(usize) -> DVec2 + Sync,
        found: &mut [Id],
    ) -> Result<()> {
        (0..found.len()).try_for_each(|index| check_point("a point", point(index)).map(drop))?;
        // What is held escapes the cache's budget, so of large chunks fewer are.
        let room =
            (HELD * 16 / self.options().side.pow(2) as usize).clamp(8, HELD).next_power_of_two();
        if let [found] = found {
            return self.find(target, point(0), &mut [None]).map(|id| *found = id);
        }
        threads::for_each(found.chunks_mut(JOB).enumerate(), |(job, found)| {
            let mut held = [const { None }; HELD];
            for (index, found) in found.iter_mut().enumerate() {
                *found = self.find(target, point(job * JOB + index), &mut held[..room])?;
            }
            Ok(())
        })
    }

    /// `held` keeps recent chunks at hand, which spares a batch the cache's lock. Its length is a
    /// power of two.
    #[inline]
    fn find(&self, target: Target, point: DVec2, held: &mut [Option<Arc<Patch>>]) -> Result<Id> {
        let (home, local) = self.chunk_at(check_point("the point", point)?)?;
        let mut look_in = |chunk: Chunk, point: DVec2| -> Result<Option<Id>> {
            // Neighboring chunks get different slots.
            let slot = chunk.q.wrapping_add(chunk.r.wrapping_mul(11)) as usize & (held.len() - 1);
            let slot = &mut held[slot];
            let patch = match slot {
                Some(patch) if patch.chunk() == chunk => patch,
                _ => slot.insert(self.patch(chunk)?),
            };
            let cell = patch.mesh().cell_index()?.locate(patch.mesh(), point);
            Ok((cell != NONE).then(|| name(target, patch, cell, point)))
        };
        if let Some(found) = look_in(home, local)? {
            return Ok(found);
        }
        // Relaxation carries cells across the borders of the hexagons.
        let mut around =
            [(1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1), (0, 0)].map(|(q, r)| {
                let chunk = Chunk::new(home.q + q, home.r + r);
                (chunk, local - self.chunk_offset(chunk, home))
            });
        for tried in 0..6 {
            let distance = |index: &usize| around[*index].1.length_squared().to_bits();
            let nearest = (tried..6).min_by_key(distance).unwrap_or(tried);
            around.swap(tried, nearest);
            if let Some(found) = look_in(around[tried].0, around[tried].1)? {
                return Ok(found);
            }
        }
        nearest(self, target, &around)?.ok_or_else(|| {
            invalid!(
                "no cell of chunk {home} lies near {point}; a chunk's cells must fill its hexagon"
            )
        })
    }
}

#[inline]
fn name(target: Target, patch: &Patch, cell: u32, point: DVec2) -> Id {
    match target {
        Target::Cell => Id { chunk: patch.chunk(), index: cell },
        Target::Vertex => patch.vertex_ids()[vertex_in(patch.mesh(), cell, point) as usize],
    }
}

/// The nearest cell to a point that fell in the crack between two chunks' frames.
#[cold]
fn nearest(grid: &OrganicGrid, target: Target, around: &[(Chunk, DVec2)]) -> Result<Option<Id>> {
    let land = Land::Infinite(grid);
    for margin in [land.slack(DVec2::ZERO), land.reach()] {
        let (mut least, mut best) = (margin * margin, None);
        for &(chunk, point) in around {
            let patch = grid.patch(chunk)?;
            patch.mesh().cell_index()?.within([point - margin, point + margin], |cell| {
                let distance = Polygon::new(patch.mesh(), cell).edge_distance_squared(point);
                if distance < least {
                    (least, best) = (distance, Some(name(target, &patch, cell, point)));
                }
            });
        }
        if best.is_some() {
            return Ok(best);
        }
    }
    Ok(None)
}
