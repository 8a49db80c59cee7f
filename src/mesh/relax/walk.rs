//! Finding a point on the surface that came in, by walking its triangles from a spot nearby.

use glam::{DVec3, Vec3};

use crate::mesh::match_edges;
use crate::{Csr, Mesh, NONE, Result, memory};

/// The most triangles that one walk crosses. It keeps the time linear round a crowded vertex.
const LONGEST: usize = 256;
/// The share of a triangle by which rounding may miss it.
const SLACK: f64 = 1e-3;

/// A point of a triangle.
#[derive(Clone, Copy)]
pub struct Spot {
    pub triangle: u32,
    /// The share of each of its corners.
    pub weights: Vec3,
}

/// Where a walk ended.
pub struct Arrival {
    pub spot: Spot,
    pub position: Vec3,
    /// The surface ended first, and this is a point of its rim.
    pub fell_short: bool,
}

pub struct Surface<'a> {
    mesh: &'a Mesh,
    triangles: &'a [[u32; 3]],
    /// The triangle across from each corner of each triangle, or [`NONE`].
    opposite: Vec<[u32; 3]>,
}

impl<'a> Surface<'a> {
    pub fn new(mesh: &'a Mesh) -> Result<Self> {
        let triangles = mesh.triangles()?;
        Mesh::check_size(0, 0, 3 * triangles.len() as u64)?;
        let rows = Csr::uniform(3, memory::copy(triangles.as_flattened())?)?;
        let across = match_edges(&rows, mesh.vertex_count())?;
        let past = |corner: usize| match across.get(across[corner] as usize) {
            Some(&back) if back as usize == corner => across[corner] / 3,
            _ => NONE,
        };
        let opposite = (0..triangles.len()).map(|at| [1, 2, 0].map(|k| past(3 * at + k)));
        Ok(Self { mesh, triangles, opposite: memory::collect(opposite)? })
    }

    /// The spot that each vertex starts at. Every vertex has a cell.
    pub fn starts(&self) -> Result<Vec<Spot>> {
        let mut spots =
            memory::filled(self.mesh.vertex_count(), Spot { triangle: 0, weights: Vec3::X })?;
        for (vertices, triangle) in self.triangles.iter().zip(0..) {
            for (&vertex, weights) in vertices.iter().zip(Vec3::AXES) {
                spots[vertex as usize] = Spot { triangle, weights };
            }
        }
        Ok(spots)
    }

    /// The point of the surface that lies along `normal` from `goal`. Every step is judged from that
    /// one direction, so there are no gaps between triangles, whichever way they are wound.
    pub fn walk(&self, from: Spot, goal: DVec3, normal: DVec3) -> Option<Arrival> {
        let (mut triangle, mut last) = (from.triangle, NONE);
        for _ in 0..LONGEST {
            let at = |k: usize| self.mesh.exact(self.triangles[triangle as usize][k]);
            let (a, b, c) = (at(0) - goal, at(1) - goal, at(2) - goal);
            let areas =
                DVec3::new(b.cross(c).dot(normal), c.cross(a).dot(normal), a.cross(b).dot(normal));
            let weights = areas / areas.element_sum();
            if !weights.is_finite() {
                return None;
            }
            let (mut next, mut least) = (NONE, 0.0);
            for (k, &other) in self.opposite[triangle as usize].iter().enumerate() {
                if weights[k] < least && other != NONE && other != last {
                    (next, least) = (other, weights[k]);
                }
            }
            if next == NONE {
                let within = weights.max(DVec3::ZERO);
                let within = within / within.element_sum();
                let position = at(0) + (at(1) - at(0)) * within.y + (at(2) - at(0)) * within.z;
                return Some(Arrival {
                    spot: Spot { triangle, weights: within.as_vec3() },
                    position: position.as_vec3(),
                    fell_short: weights.min_element() < -SLACK,
                });
            }
            (last, triangle) = (triangle, next);
        }
        None
    }
}
