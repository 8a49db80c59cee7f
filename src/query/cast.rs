//! Where a ray meets a mesh or a grid.

use arrayvec::ArrayVec;
use glam::{DVec3, Vec3, Vec3Swizzles};

use super::course::{Followed, too_long};
use super::ray::{Hit, Ray, Shot};
use super::spot::Spot;
use crate::chunks::{Grid, Zone};
use crate::limits::MAX_RAY_CHUNKS;
use crate::{CellId, Chunk, Mesh, Result, check, memory, threads};

/// Fills `hits` with what `cast` gives for each `ray(index)`, once all of them are checked.
fn cast_each<T: Send>(
    ray: impl Fn(usize) -> Ray + Sync,
    hits: &mut [T],
    cast: impl Fn(&Ray) -> Result<T> + Sync,
) -> Result<()> {
    const JOB: usize = 256;
    (0..hits.len()).try_for_each(|index| ray(index).check())?;
    let cast = |index| cast(&ray(index).normalized());
    // The first ray builds the indexes, before the threads would each build them.
    let Some((first, rest)) = hits.split_first_mut() else { return Ok(()) };
    *first = cast(0)?;
    threads::for_each(rest.chunks_mut(JOB).enumerate(), |(job, hits)| {
        let mut hits = hits.iter_mut().zip(1 + job * JOB..);
        hits.try_for_each(|(hit, index)| cast(index).map(|found| *hit = found))
    })
}

/// The normal of a level cell.
fn facing(mesh: &Mesh, cell: u32) -> Vec3 {
    if mesh.area_vector(mesh.cells.of(cell)).z >= 0.0 { Vec3::Z } else { Vec3::NEG_Z }
}

impl Mesh {
    /// Where a ray first meets the mesh's [triangles](Self::triangles), from either side.
    ///
    /// ```
    /// use quadrille::{Mesh, glam::vec3, query::Ray};
    ///
    /// let slope = vec![vec3(0., 0., 0.), vec3(4., 0., 4.), vec3(0., 4., 0.)];
    /// let mesh = Mesh::from_triangles(slope, vec![0, 1, 2])?;
    /// let hit = mesh.raycast(Ray::new(vec3(1., 1., 5.), vec3(0., 0., -1.)))?.unwrap();
    /// assert_eq!((hit.cell, hit.distance), (0, 4.0));
    /// # Ok::<(), quadrille::Error>(())
    /// ```
    pub fn raycast(&self, ray: Ray) -> Result<Option<Hit>> {
        self.cast(&ray.checked()?, 0.0)
    }

    /// Fills `hits` with where each ray [first meets](Self::raycast) the mesh.
    pub fn raycast_all(&self, rays: &[Ray], hits: &mut [Option<Hit>]) -> Result<()> {
        check::one_each("hits", hits.len(), "ray", rays.len())?;
        cast_each(|index| rays[index], hits, |ray| self.cast(ray, 0.0))
    }

    /// The first cell that a checked ray meets, or misses by at most `slack`.
    fn cast(&self, ray: &Ray, slack: f64) -> Result<Option<Hit>> {
        if let Some(height) = self.level().filter(|_| slack == 0.0) {
            let Some((distance, point)) = ray.at_height(height.into()) else { return Ok(None) };
            let hit = |cell| Hit { cell, distance, point, normal: facing(self, cell) };
            return Ok(self.cell_at(point.xy())?.map(hit));
        }
        let (triangles, shot) = (self.triangles()?, Shot::new(ray).with_slack(slack));
        let (mut nearest, mut hit) = ((ray.max_distance, u32::MAX), None);
        self.cell_tree()?.along(
            ray.origin.into(),
            ray.direction.into(),
            slack,
            nearest.0,
            |cell| {
                for triangle in &triangles[self.triangles_of_cell(cell).unwrap_or_default()] {
                    let triangle =
                        triangle.map(|vertex| self.positions[vertex as usize].as_dvec3());
                    if let Some(distance) =
                        shot.distance(triangle).filter(|&at| (at, cell) < nearest)
                    {
                        (nearest, hit) = ((distance, cell), Some(triangle));
                    }
                }
                nearest.0
            },
        );
        Ok(hit.map(|[a, b, c]| Hit {
            cell: nearest.1,
            distance: nearest.0,
            point: ray.at(nearest.0),
            normal: (b - a).cross(c - a).normalize_or(DVec3::Z).as_vec3(),
        }))
    }
}

impl Grid {
    /// Where a ray first meets the grid, from either side. It is an error if the ray passes
    /// [`MAX_RAY_CHUNKS`] chunks among their heights, and has neither met them nor ended.
    pub fn raycast(&self, ray: Ray) -> Result<Option<Hit<CellId>>> {
        self.cast(&ray.checked()?)
    }

    /// Fills `hits` with where each ray [first meets](Self::raycast) the grid.
    pub fn raycast_all(&self, rays: &[Ray], hits: &mut [Option<Hit<CellId>>]) -> Result<()> {
        check::one_each("hits", hits.len(), "ray", rays.len())?;
        self.cast_all(|index| rays[index], hits, |ray| self.cast(ray))
    }

    /// As [`cast_each`]. Rays that come down in more chunks than the cache holds go chunk by chunk.
    pub(crate) fn cast_all<T: Send>(
        &self,
        ray: impl Fn(usize) -> Ray + Sync,
        hits: &mut [T],
        cast: impl Fn(&Ray) -> Result<T> + Sync,
    ) -> Result<()> {
        if hits.len() < self.room() / 2 || self.layout.width().is_infinite() {
            return cast_each(ray, hits, cast);
        }
        (0..hits.len()).try_for_each(|index| ray(index).check())?;
        let [low, high] = self.source.heights();
        let landing = |index: usize| {
            let ray = ray(index).normalized();
            let pass = self.passes(&ray, [low, high]).first().copied();
            let point = pass.map_or(ray.origin, |[enter, exit]| ray.at(enter.midpoint(exit)));
            let Chunk { q, r } = self.chunk_under(point).unwrap_or_default();
            ([r >> 3, q >> 3, r, q], index as u32)
        };
        let mut order = memory::collect((0..hits.len()).map(landing))?;
        order.sort_unstable();
        let mut sorted = memory::collect(order.iter().map(|_| None))?;
        cast_each(|at| ray(order[at].1 as usize), &mut sorted, |ray| cast(ray).map(Some))?;
        for (hit, (_, index)) in sorted.into_iter().flatten().zip(order) {
            hits[index as usize] = hit;
        }
        Ok(())
    }

    /// The first cell that a checked ray meets.
    pub(crate) fn cast(&self, ray: &Ray) -> Result<Option<Hit<CellId>>> {
        match self.follow(ray)? {
            Followed::Hit(hit) => Ok(Some(hit)),
            Followed::Miss => Ok(None),
            Followed::Unfinished(distance) => Err(too_long(distance)),
        }
    }

    /// Follows a checked ray as far as the limit lets it.
    pub(crate) fn follow(&self, ray: &Ray) -> Result<Followed> {
        let [low, high] = self.source.heights();
        if low < high || self.layout.sphere().is_some() {
            let mut ends =
                self.passes(ray, [low, high]).into_iter().map(|pass| self.cast_through(ray, pass));
            return ends
                .find(|end| !matches!(end, Ok(Followed::Miss)))
                .unwrap_or(Ok(Followed::Miss));
        }
        // A ray that all but skims the ground lands beyond the last chunk.
        let landing = ray.at_height(low).filter(|(_, point)| self.chunk_at(point.xy()).is_ok());
        let Some((distance, point)) = landing else { return Ok(Followed::Miss) };
        self.find(point, |spot| {
            let Some(Spot { patch, cell, .. }) = spot else { return Followed::Miss };
            Followed::Hit(Hit {
                cell: patch.cell_id(cell),
                distance,
                point,
                normal: facing(patch.mesh(), cell),
            })
        })
    }

    /// Follows a ray between two distances, a chunk's width at a time, until nothing nearer can come.
    fn cast_through(&self, ray: &Ray, [mut from, exit]: [f64; 2]) -> Result<Followed> {
        let (mut ray, mut best) = (*ray, Followed::Miss);
        // The chunks that this stretch and the one before have met, as far as there is room.
        let mut met = ArrayVec::<Chunk, 32>::new();
        // After a hit it goes on a little, since a nearer one may lie in the next chunk.
        for strides in 0..2 * MAX_RAY_CHUNKS {
            if strides == MAX_RAY_CHUNKS && matches!(best, Followed::Miss) {
                return Ok(Followed::Unfinished(from));
            }
            let to = (from + self.stride(&ray, from)).min(exit);
            let (last, mut began) = (std::mem::take(&mut met), false);
            let visited = self.under(Zone::Segment(ray.at(from), ray.at(to)), &mut |chunk| {
                began = true;
                _ = met.try_push(chunk);
                if !last.contains(&chunk) {
                    let (patch, center) = (self.patch(chunk)?, self.chunk_point(chunk));
                    let local = Ray { origin: ray.origin - center, ..ray };
                    if let Some(hit) = patch.mesh().cast(&local, self.crack(center))? {
                        let Hit { cell, distance, normal, .. } = hit;
                        ray.max_distance = distance.next_down();
                        let (cell, point) = (patch.cell_id(cell), ray.at(distance));
                        best = Followed::Hit(Hit { cell, distance, point, normal });
                    }
                }
                Ok(())
            });
            // A ray that comes to the last chunks is a miss, as one that lands beyond them is.
            if visited.is_err() && !began {
                break;
            }
            visited?;
            if to >= exit.min(ray.max_distance) {
                break;
            }
            from = to;
        }
        Ok(best)
    }
}
