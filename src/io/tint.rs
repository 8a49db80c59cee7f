//! Colors that show how a grid flows.

use glam::{Vec3, Vec3Swizzles, vec3};

use crate::{Color, Mesh, Result, memory};

/// A color for each cell, by the way that its edges run as seen from above. A quarter turn gives the
/// same color, so the rows of a quad grid show as soft fields.
pub fn tint_by_direction(mesh: &Mesh) -> Result<Vec<Color>> {
    const MIDDLE: Vec3 = vec3(206., 214., 198.);
    const WARM: Vec3 = vec3(46., -2., -32.);
    const LIGHT: Vec3 = vec3(22., 18., 8.);
    memory::collect(mesh.cells().iter().map(|cell| {
        let at = |vertex: &u32| mesh.positions()[*vertex as usize].xy();
        let edges =
            cell.iter().zip(cell.iter().cycle().skip(1)).map(|(from, to)| at(to) - at(from));
        // Rotating a direction by itself doubles its angle; twice over makes quarter turns agree.
        let fourfold =
            edges.map(|edge| (0..2).fold(edge.normalize_or_zero(), |way, _| way.rotate(way)));
        let way = fourfold.sum::<glam::Vec2>() / cell.len() as f32;
        let [r, g, b] = (MIDDLE + WARM * way.x + LIGHT * way.y).as_u8vec3().into();
        Color::rgb(r, g, b)
    }))
}
