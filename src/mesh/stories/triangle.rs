//! A triangle of a cell, as a floor or as a thing that stands on one.

use glam::{DVec2, DVec3};

use super::flat::overlap;
use crate::Result;
use crate::mesh::spatial::Bounds;
use crate::mesh::{JUNCTION, Mesh};

#[derive(Debug, Clone, Copy)]
pub(super) struct Triangle {
    pub cell: u32,
    /// Counter-clockwise from above, however the cell is wound.
    pub vertices: [u32; 3],
    pub corners: [DVec3; 3],
    /// A unit vector that does not point down.
    pub normal: DVec3,
    /// Its longest side, and the side of a square that is twice as large.
    pub length: f64,
    pub size: f64,
    /// Whether it shows no area from above.
    pub upright: bool,
}

impl Triangle {
    pub fn outline(&self) -> [DVec2; 3] {
        self.corners.map(DVec3::truncate)
    }

    /// Whether it is upright, or within about 5 degrees of that.
    pub fn is_sheer(&self) -> bool {
        self.upright || self.normal.z < 0.1
    }

    /// How far over its plane a point lies.
    pub fn over(&self, point: DVec3) -> f64 {
        self.normal.dot(point - self.corners[0])
    }

    /// The point of its plane at a place.
    pub fn lift(&self, place: DVec2) -> DVec3 {
        let level = place.extend(self.corners[0].z);
        level - DVec3::Z * (self.over(level) / self.normal.z)
    }

    /// The box round it, grown by a margin.
    pub fn bounds(&self, margin: f64) -> Bounds<3> {
        let [a, b, c] = self.corners;
        [a.min(b).min(c) - margin, a.max(b).max(c) + margin].map(|at| at.as_vec3().to_array())
    }

    /// Whether one lies over the other, by more than two sides of a T-junction may.
    pub fn overlaps(&self, other: &Self, slack: f64) -> bool {
        let margin = 2.0 * slack + JUNCTION * self.length.min(other.length);
        !self.upright && !other.upright && overlap(&self.outline(), &other.outline(), margin)
    }
}

impl Mesh {
    /// Those of a cell's triangles that have an area.
    pub(super) fn triangles_in_space(&self, cell: u32) -> Result<impl Iterator<Item = Triangle>> {
        let slack = self.lay()?.slack;
        let triangles = self.triangles()?[self.triangles_of_cell(cell)?].iter();
        Ok(triangles.filter_map(move |&[a, b, c]| {
            let area = 2.0 * self.area_vector(&[a, b, c]);
            let (vertices, area) =
                if area.z < 0.0 { ([a, c, b], -area) } else { ([a, b, c], area) };
            let corners @ [a, b, c] = vertices.map(|vertex| self.exact(vertex));
            let length = a.distance(b).max(b.distance(c)).max(c.distance(a));
            let (normal, size) = (area.normalize_or_zero(), area.length().sqrt());
            let upright = area.z <= slack * length;
            (size * size > slack * length).then_some(Triangle {
                cell,
                vertices,
                corners,
                normal,
                length,
                size,
                upright,
            })
        }))
    }
}
