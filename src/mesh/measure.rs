//! Means, areas and bounds.

use glam::{DVec3, Vec3};

use super::Mesh;
use crate::{Result, memory};

impl Mesh {
    /// The position of a vertex, in numbers whose products neither overflow nor vanish.
    #[inline]
    pub(crate) fn exact(&self, vertex: u32) -> DVec3 {
        self.positions[vertex as usize].as_dvec3()
    }

    /// The mean position of some vertices. Summing in `f64` keeps it finite.
    #[inline]
    pub(crate) fn mean_of(&self, vertices: &[u32]) -> Vec3 {
        let sum: DVec3 =
            vertices.iter().map(|&vertex| self.positions[vertex as usize].as_dvec3()).sum();
        (sum * (1.0 / vertices.len() as f64)).as_vec3()
    }

    /// The normal of the polygon with these vertices, as long as its area.
    #[inline]
    pub(crate) fn area_vector(&self, vertices: &[u32]) -> DVec3 {
        let at = |vertex: u32| self.positions[vertex as usize].as_dvec3();
        let first = at(vertices[0]);
        let fan =
            vertices[1..].windows(2).map(|edge| (at(edge[0]) - first).cross(at(edge[1]) - first));
        fan.fold(DVec3::ZERO, |sum, part| sum + part) * 0.5
    }

    /// The unit normal of a polygon, or zero if it has no more area than rounding gives a line.
    pub(crate) fn normal_of(&self, vertices: &[u32]) -> DVec3 {
        let points = vertices.iter().map(|&vertex| self.positions[vertex as usize]);
        let (min, max) =
            points.fold((Vec3::MAX, Vec3::MIN), |(min, max), at| (min.min(at), max.max(at)));
        let reach = Vec3::select(min.cmpeq(max), Vec3::ZERO, max.max(-min)).max_element();
        let extent = (max.as_dvec3() - min.as_dvec3()).max_element();
        let normal = self.area_vector(vertices);
        let (area, rounding) = (normal.length(), f64::from(reach) * f64::from(f32::EPSILON));
        if area > rounding * extent { normal / area } else { DVec3::ZERO }
    }

    /// The [normal](Self::normal_of) of every cell.
    pub(crate) fn cell_normals(&self) -> Result<Vec<Vec3>> {
        memory::collect(self.cells.iter().map(|cell| self.normal_of(cell).as_vec3()))
    }

    /// The area of all cells, each measured in its own plane.
    pub fn area(&self) -> f64 {
        self.cells.iter().fold(0.0, |sum, cell| sum + self.area_vector(cell).length())
    }

    /// The least and the greatest corner of the box round all vertices, if there are any.
    pub fn bounds(&self) -> Option<(Vec3, Vec3)> {
        let first = *self.positions.first()?;
        Some(
            self.positions
                .iter()
                .fold((first, first), |(min, max), &at| (min.min(at), max.max(at))),
        )
    }

    /// Whether all vertices have the same Z.
    pub fn is_flat(&self) -> bool {
        let z = self.positions.first().map_or(0.0, |first| first.z);
        self.positions.iter().all(|position| position.z == z)
    }
}
