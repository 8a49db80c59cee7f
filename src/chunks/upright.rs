//! Which way is up at the vertices of a chunk.

use glam::{DVec3, Vec3};

use crate::{Mesh, Result, memory};

impl Mesh {
    /// The outward unit normal at each vertex of a closed mesh, whichever way it is wound.
    pub(super) fn outward(&self) -> Result<Vec<Vec3>> {
        let (mut sums, mut volume) = (memory::zeroed::<DVec3>(self.vertex_count())?, 0.0);
        let anchor = self.positions[self.corners()[0] as usize].as_dvec3();
        for vertices in self.cells.iter() {
            let area = self.area_vector(vertices);
            volume += area.dot(self.mean_of(vertices).as_dvec3() - anchor);
            vertices.iter().for_each(|&vertex| sums[vertex as usize] += area);
        }
        let sign = if volume < 0.0 { -1.0 } else { 1.0 };
        memory::collect(sums.iter().map(|&sum| (sum * sign).normalize_or(DVec3::Z).as_vec3()))
    }
}
