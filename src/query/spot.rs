//! Finding a point among the chunks of a grid.

use std::sync::Arc;

use arrayvec::ArrayVec;
use glam::{DVec2, DVec3};

use crate::chunks::{Fetch, Grid, Patch, Reader, Zone, check_point, direction_of, from_above};
use crate::mesh::spatial::CellIndex;
use crate::mesh::spatial::polygon::Polygon;
use crate::{CellId, Mesh, NONE, Result, VertexId, check, threads};

/// A point in a cell.
#[derive(Clone, Copy)]
pub(crate) struct Spot<'a> {
    pub patch: &'a Patch,
    plan: &'a Mesh,
    index: &'a CellIndex,
    pub cell: u32,
    /// In the plan: the patch as seen from above.
    point: DVec2,
}

impl Spot<'_> {
    #[inline]
    pub fn cell_id(spot: Option<Spot>) -> CellId {
        spot.map_or(CellId::NONE, |spot| spot.patch.cell_id(spot.cell))
    }

    /// The vertex whose quarter of the cell holds the point.
    #[inline]
    pub fn vertex_id(spot: Option<Spot>) -> VertexId {
        spot.map_or(VertexId::NONE, |Spot { patch, plan, index, cell, point }| {
            patch.mesh().vertex_id(index.vertex_in(plan, cell, point))
        })
    }
}

/// Picking. Points are absolute, and the chunks round them are made and cached as needed.
impl Grid {
    /// The cell at a point, or [`CellId::NONE`] outside a finite grid. On an edge or a vertex it is
    /// one of those that touch it, the same every time.
    #[inline]
    pub fn cell_at(&self, point: impl Into<DVec2>) -> Result<CellId> {
        self.find(from_above(point), Spot::cell_id)
    }

    /// The vertex whose quarter of the cell at a point holds it, or [`VertexId::NONE`]: see
    /// [`Mesh::vertex_at`](crate::Mesh::vertex_at).
    pub fn vertex_at(&self, point: impl Into<DVec2>) -> Result<VertexId> {
        self.find(from_above(point), Spot::vertex_id)
    }

    /// Fills `cells` with the [cell at](Self::cell_at) each point.
    pub fn cells_at<P: Into<DVec2> + Copy + Sync>(
        &self,
        points: &[P],
        cells: &mut [CellId],
    ) -> Result<()> {
        check::one_each("cells", cells.len(), "point", points.len())?;
        self.find_all(|index| from_above(points[index]), Spot::cell_id, cells)
    }

    /// Fills `vertices` with the [vertex at](Self::vertex_at) each point.
    pub fn vertices_at<P: Into<DVec2> + Copy + Sync>(
        &self,
        points: &[P],
        vertices: &mut [VertexId],
    ) -> Result<()> {
        check::one_each("vertices", vertices.len(), "point", points.len())?;
        self.find_all(|index| from_above(points[index]), Spot::vertex_id, vertices)
    }

    /// What `read` makes of the spot at a point.
    #[inline]
    pub(crate) fn find<T>(&self, point: DVec3, read: impl Fn(Option<Spot>) -> T) -> Result<T> {
        check_point("the point", point.truncate())?;
        let (home, local) = self.layout.locate_under(point)?;
        self.reader().find(&*self.patch(home)?, local, &read)
    }

    /// Fills `found` with what `read` makes of the spot at each `point(index)`.
    #[inline]
    pub(crate) fn find_all<T: Send>(
        &self,
        point: impl Fn(usize) -> DVec3 + Sync,
        read: impl Fn(Option<Spot>) -> T + Sync,
        found: &mut [T],
    ) -> Result<()> {
        match found {
            [] => Ok(()),
            // From C, a single query is a batch of one.
            [one] => self.find(point(0), read).map(|answer| *one = answer),
            _ => self.find_many(point, read, found),
        }
    }

    fn find_many<T: Send>(
        &self,
        point: impl Fn(usize) -> DVec3 + Sync,
        read: impl Fn(Option<Spot>) -> T + Sync,
        found: &mut [T],
    ) -> Result<()> {
        let (mut min, mut max) = (DVec3::INFINITY, DVec3::NEG_INFINITY);
        for index in 0..found.len() {
            let point = point(index);
            check_point("a point", point.truncate())?;
            (min, max) = (min.min(point), max.max(point));
        }
        let corners = [min, max, min.with_x(max.x), max.with_x(min.x)];
        let mut around = Zone::Box(min, max);
        if let Some(sphere) = self.layout.sphere() {
            (0..found.len())
                .try_for_each(|index| direction_of("a point", point(index)).map(drop))?;
            around =
                Zone::Circle(point(0), min.distance(max) / point(0).length() * sphere.radius());
        } else if corners.into_iter().any(|corner| self.chunk_under(corner).is_err()) {
            (0..found.len()).try_for_each(|index| self.chunk_under(point(index)).map(drop))?;
        }
        // Each job goes through its own chunks. If they would not all stay in the cache, the batch
        // is one job, so that none is made twice; making them is then what the threads share.
        let job = match self.count_under(around).is_ok_and(|count| count < (self.room() / 2) as f64)
        {
            true => found.len().div_ceil(threads::count()).clamp(4096, 1 << 16),
            false => found.len(),
        };
        threads::for_each(found.chunks_mut(job).zip((0..).step_by(job)), |(found, first)| {
            let chunk_of = |item| self.chunk_under(point(first + item));
            self.by_chunk(found.len(), chunk_of, Fetch::Chunks, &mut |reader, patch, items| {
                // That of the copy which these points lie in.
                let center = self.chunk_point(chunk_of(items[0] as usize)?);
                let local = |item: u32| patch.flatten(point(first + item as usize), center);
                let index = patch.plan()?.cell_index()?;
                for items in items.chunks(CellIndex::GROUP) {
                    CellIndex::prefetch(items.iter().map(|&item| (index, local(item))));
                    for &item in items {
                        found[item as usize] = reader.find(patch, local(item), &read)?;
                    }
                }
                Ok(())
            })
        })
    }
}

#[inline(always)]
fn look_in(patch: &Patch, point: DVec2) -> Result<Option<Spot<'_>>> {
    let plan = patch.plan()?;
    let index = plan.cell_index()?;
    let cell = index.locate(plan, point);
    Ok((cell != NONE).then_some(Spot { patch, plan, index, cell, point }))
}

impl Reader<'_> {
    /// Finds a point that is counted from the center of the chunk whose outline holds it.
    #[inline(always)]
    fn find<T>(self, home: &Patch, local: DVec2, read: &impl Fn(Option<Spot>) -> T) -> Result<T> {
        if let Some(spot) = look_in(home, local)? {
            return Ok(read(Some(spot)));
        }
        Ok(match self.look_around(home, local)? {
            Some((patch, cell, point)) => {
                let plan = patch.plan()?;
                read(Some(Spot { patch: &patch, plan, index: plan.cell_index()?, cell, point }))
            }
            None => read(None),
        })
    }

    /// Cells reach across the outlines of their chunks, so a miss tries the neighbors, nearest first.
    #[inline(never)]
    fn look_around(self, home: &Patch, local: DVec2) -> Result<Option<(Arc<Patch>, u32, DVec2)>> {
        let (layout, closed, home) = (&*self.grid.layout, home.has_neighbors(), home.chunk());
        let mut near = layout.beside(home, local);
        if near.is_empty() && layout.slack(local) == 0.0 {
            return Ok(None);
        }
        near.sort_unstable_by_key(|(_, point)| point.length_squared().to_bits());
        for &(chunk, point) in &near {
            let patch = self.patch(chunk)?;
            if let Some(Spot { cell, .. }) = look_in(&patch, point)? {
                return Ok(Some((patch, cell, point)));
            }
        }
        // The point fell in the crack between two chunks, which round their shared vertices differently.
        let near: ArrayVec<_, 9> = near.into_iter().chain([(home, local)]).collect();
        for margin in [layout.slack(DVec2::ZERO)].into_iter().chain(closed.then(|| layout.reach()))
        {
            let (mut least, mut best) = (margin * margin, None);
            for &(chunk, point) in &near {
                let patch = self.patch(chunk)?;
                let plan = patch.plan()?;
                plan.cell_index()?.within([point - margin, point + margin], |cell| {
                    let distance = Polygon::new(plan, cell).edge_distance_squared(point);
                    if distance < least {
                        (least, best) = (distance, Some((Arc::clone(&patch), cell, point)));
                    }
                });
            }
            if best.is_some() {
                return Ok(best);
            }
        }
        Ok(None)
    }
}
