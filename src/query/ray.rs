//! Rays, and where they meet the ground.

use glam::{DVec3, Vec3, Vec3Swizzles};

use super::{Ground, Land, Name};
use crate::grid::OrganicGrid;
use crate::limits::MAX_QUERY_COORDINATE;
use crate::{Id, Mesh, Result, check, threads};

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

    fn check(self) -> Result<()> {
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

    fn normalized(self) -> Self {
        // Dividing first keeps the square of a tiny direction from becoming 0.
        let direction = (self.direction / self.direction.abs().max_element()).normalize();
        Self { direction, ..self }
    }

    pub(crate) fn at(&self, distance: f64) -> DVec3 {
        self.origin + self.direction * distance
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
}

impl Shot {
    pub fn new(ray: &Ray) -> Self {
        let along = ray.direction.abs().max_position();
        let axes = [(along + 1) % 3, (along + 2) % 3, along];
        let [x, y, z] = axes.map(|axis| ray.direction[axis]);
        Self { origin: ray.origin, axes, shear: DVec3::new(x, y, 1.0) / z }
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
        let weights = DVec3::new(area(b, c), area(c, a), area(a, b));
        if weights.min_element() < 0.0 && weights.max_element() > 0.0 {
            return None;
        }
        // A triangle seen edge on gives NaN.
        Some(weights.dot(DVec3::new(a.z, b.z, c.z)) / weights.element_sum()).filter(|&at| at >= 0.0)
    }
}

impl Land<'_> {
    /// The first cell that a checked ray meets.
    pub(crate) fn raycast<I: Name>(self, ray: &Ray) -> Result<Option<Hit<I>>> {
        let height = match self {
            Self::Finite(mesh) => match mesh.level() {
                Some(z) => z.into(),
                None => return raycast_in_space(mesh, ray),
            },
            Self::Infinite(_) => 0.0,
        };
        let distance = (height - ray.origin.z) / ray.direction.z;
        let point = ray.at(distance).with_z(height);
        if !(0.0..=ray.max_distance.min(MAX_QUERY_COORDINATE)).contains(&distance) {
            return Ok(None);
        }
        let found = match self {
            Self::Finite(_) if point.abs().max_element() > MAX_QUERY_COORDINATE => None,
            Self::Finite(mesh) => mesh.cell_at(point.xy())?.map(|cell| {
                let upward = mesh.area_vector(mesh.cells.of(cell)).z >= 0.0;
                (cell.id(), if upward { Vec3::Z } else { Vec3::NEG_Z })
            }),
            // A ray that all but skims the ground lands beyond the last chunk.
            Self::Infinite(grid) if grid.chunk_at(point.xy()).is_err() => None,
            Self::Infinite(grid) => Some((grid.cell_at(point.xy())?, Vec3::Z)),
        };
        Ok(found.map(|(cell, normal)| Hit { cell: I::from_id(cell), distance, point, normal }))
    }
}

/// Fills `hits` with what `cast` gives for each `ray(index)`, once all of them are checked.
pub(crate) fn cast_each<T: Send>(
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

fn raycast_in_space<I: Name>(mesh: &Mesh, ray: &Ray) -> Result<Option<Hit<I>>> {
    let (triangles, shot) = (mesh.triangles()?, Shot::new(ray));
    let (mut nearest, mut hit) = ((ray.max_distance, u32::MAX), None);
    mesh.cell_tree()?.along(ray.origin.into(), ray.direction.into(), 0.0, nearest.0, |cell| {
        for triangle in &triangles[mesh.triangles_of_cell(cell).unwrap_or_default()] {
            let triangle = triangle.map(|vertex| mesh.positions[vertex as usize].as_dvec3());
            if let Some(distance) = shot.distance(triangle).filter(|&at| (at, cell) < nearest) {
                (nearest, hit) = ((distance, cell), Some(triangle));
            }
        }
        nearest.0
    });
    Ok(hit.map(|[a, b, c]| Hit {
        cell: I::from_id(nearest.1.id()),
        distance: nearest.0,
        point: ray.at(nearest.0),
        normal: (b - a).cross(c - a).normalize_or(DVec3::Z).as_vec3(),
    }))
}

fn raycast_all<G: Ground>(ground: &G, rays: &[Ray], hits: &mut [Option<Hit<G::Id>>]) -> Result<()> {
    check::one_each("hits", hits.len(), "ray", rays.len())?;
    cast_each(|index| rays[index], hits, |ray| ground.land().raycast(ray))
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
        Land::Finite(self).raycast(&ray.checked()?)
    }

    /// Fills `hits` with where each ray [first meets](Self::raycast) the mesh.
    pub fn raycast_all(&self, rays: &[Ray], hits: &mut [Option<Hit>]) -> Result<()> {
        raycast_all(self, rays, hits)
    }
}

impl OrganicGrid {
    /// Where a ray meets the grid, which lies at Z = 0.
    pub fn raycast(&self, ray: Ray) -> Result<Option<Hit<Id>>> {
        Land::Infinite(self).raycast(&ray.checked()?)
    }

    /// Fills `hits` with where each ray [meets](Self::raycast) the grid.
    pub fn raycast_all(&self, rays: &[Ray], hits: &mut [Option<Hit<Id>>]) -> Result<()> {
        raycast_all(self, rays, hits)
    }
}
