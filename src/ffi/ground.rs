//! From an engine's xyz points to the core's ground.

use glam::{DVec2, DVec3, Vec3};

use super::*;
use crate::query::Ray;
use crate::{Axes, Chunk, Grid, Mesh, Result, memory};

/// The point of the core's ground that lies under `point`.
#[inline]
pub(crate) fn on_ground(axes: Axes, point: DVec3) -> DVec2 {
    axes.to_core(point).truncate()
}

/// Where a mesh lies on the ground: at an xyz point if one is given, and else at its own origin.
pub(crate) unsafe fn mesh_origin(mesh: &Mesh, axes: qd_axes, origin: *const f64) -> Result<DVec2> {
    let (axes, origin) = (to_axes(axes)?, unsafe { optional(origin.cast(), "origin") }?);
    Ok(origin.map_or(mesh.origin().truncate(), |&origin| on_ground(axes, origin)))
}

/// A copy of `count` xyz points, on the ground.
pub(crate) unsafe fn to_ground_points(
    axes: qd_axes,
    points: *const f64,
    count: usize,
    name: &str,
) -> Result<Vec<DVec2>> {
    let (axes, points) = (to_axes(axes)?, unsafe { slice(points.cast::<DVec3>(), count, name) }?);
    memory::collect(points.iter().map(|&point| on_ground(axes, point)))
}

/// A grid as a caller sees it: in some axes, and counted from the center of some chunk.
#[derive(Clone, Copy)]
pub(crate) struct Frame<'a> {
    pub grid: &'a Grid,
    axes: Axes,
    origin: DVec3,
}

impl<'a> Frame<'a> {
    #[inline(always)]
    pub fn new(grid: &'a Grid, axes: qd_axes, origin_q: i32, origin_r: i32) -> Result<Self> {
        let origin = match Chunk::new(origin_q, origin_r) {
            Chunk::ORIGIN => DVec3::ZERO,
            chunk => grid.checked_point(chunk)?,
        };
        Ok(Self { grid, axes: to_axes(axes)?, origin })
    }

    #[inline(always)]
    pub unsafe fn of(grid: *const qd_grid, axes: qd_axes, q: i32, r: i32) -> Result<Self> {
        Self::new(&unsafe { borrow(grid, "grid") }?.0, axes, q, r)
    }

    /// Where a point lies in the grid.
    #[inline]
    pub fn point(&self, point: DVec3) -> DVec3 {
        self.axes.to_core(point) + self.origin
    }

    /// The same for the xyz point behind a pointer.
    pub unsafe fn point_at(&self, point: *const f64, name: &str) -> Result<DVec3> {
        Ok(self.point(*unsafe { borrow(point.cast(), name) }?))
    }

    /// A point of the grid, as the caller sees it.
    #[inline]
    pub fn seen(&self, point: DVec3) -> DVec3 {
        self.axes.from_core(point - self.origin)
    }

    pub fn ray(&self, ray: &qd_ray) -> Ray {
        let [origin, direction] =
            [ray.origin, ray.direction].map(|at| self.axes.to_core(DVec3::from(at)));
        Ray { origin: origin + self.origin, direction, max_distance: ray.max_distance }
    }

    /// The point and the normal of a hit, as the caller sees them.
    pub fn contact(&self, point: DVec3, normal: Vec3) -> [[f64; 3]; 2] {
        [self.seen(point), self.axes.from_core(normal.as_dvec3())].map(Into::into)
    }
}
