//! From heights to the mesh that is drawn.

use glam::{DVec3, Vec2, Vec3, Vec3A, Vec3Swizzles};

use super::relief::Terrain;
use crate::chunks::Source;
use crate::{Mesh, Result, memory};

impl Terrain {
    /// The positions of a mesh of `ground` that counts from `center`, at these heights or on the sea.
    pub(super) fn lift(
        &self,
        ground: &dyn Source,
        (mesh, center): (&Mesh, DVec3),
        heights: &[f32],
    ) -> Result<Vec<Vec3>> {
        let sea = self.sea.unwrap_or(f32::MIN);
        memory::collect(mesh.positions.iter().zip(heights).map(|(at, height)| {
            let at = at.as_dvec3();
            let (up, altitude) = (ground.up(center + at), ground.altitude(center + at));
            // In two steps, so that on a plane Z is the height to the bit.
            ((at - up * altitude) + up * f64::from(height.max(sea))).as_vec3()
        }))
    }

    /// Lifts a mesh, and gives it normals along `sums`, colors and UVs.
    pub(super) fn apply(
        &self,
        ground: &dyn Source,
        (mesh, center): (&mut Mesh, DVec3),
        heights: &[f32],
        mut sums: Vec<Vec3>,
    ) -> Result<()> {
        let positions = self.lift(ground, (mesh, center), heights)?;
        for (sum, at) in sums.iter_mut().zip(&positions) {
            // Dividing first keeps the square within `f32`, whatever the size of a cell.
            let scaled = Vec3A::from(*sum) / sum.abs().max_element();
            *sum = scaled
                .try_normalize()
                .map_or_else(|| ground.up(center + at.as_dvec3()).as_vec3(), Vec3::from);
        }
        mesh.set_positions(positions)?;
        mesh.set_by_vertex(Some(sums));
        if !self.colors.is_empty() {
            let colors = memory::collect(heights.iter().map(|&height| self.color_at(height)))?;
            mesh.set_by_vertex(Some(colors));
        }
        // No map of a sphere is free of seams, so ground that curves is left to its shader.
        if mesh.uvs().is_none() && ground.up(DVec3::X) == DVec3::Z {
            // Whole repeats are left out, so that UVs far from the origin keep their precision.
            let start = (mesh.origin().xy() / f64::from(self.texture_size)).fract_gl().as_vec2();
            let scale = self.texture_size.recip();
            let uvs = memory::collect(mesh.positions.iter().map(|at| start + at.xy() * scale))?;
            mesh.set_by_vertex::<Vec2>(Some(uvs));
        }
        Ok(())
    }
}
