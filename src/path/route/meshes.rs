//! What the cells of a map's mesh and of a grid's chunks have in common.

use glam::{DVec2, DVec3};

use super::plan::Plan;
use crate::mesh::Globe;
use crate::{Mesh, Result, memory};

/// The plan of a mesh, which may be a part of a planet.
pub(super) fn plan_of(mesh: &Mesh, globe: Option<Globe>) -> Result<Plan> {
    let level = mesh.level().filter(|_| globe.is_none()).map(f64::from);
    let has_stories = globe.is_none() && mesh.has_stories()?;
    Ok(Plan { globe, period: mesh.period(), level, has_stories, slack: mesh.lay()?.slack })
}

/// Calls `visit` for the cells of a mesh that may lie under any copy of a point.
pub(super) fn near(
    mesh: &Mesh,
    plan: &Plan,
    point: DVec3,
    mut visit: impl FnMut(u32) -> Result<()>,
) -> Result<()> {
    if plan.period == DVec2::ZERO {
        return mesh.cells_near(point, plan.globe.map(|globe| globe.center), visit);
    }
    let point = point + plan.laps(mesh.exact(0), point);
    (0..9).try_for_each(|copy| {
        let laps = DVec2::new(f64::from(copy % 3 - 1), f64::from(copy / 3 - 1)) * plan.period;
        mesh.cells_near(point + laps.extend(0.0), None, &mut visit)
    })
}

/// Appends the places of some vertices.
pub(super) fn place(
    mesh: &Mesh,
    vertices: &[u32],
    offset: DVec3,
    out: &mut Vec<DVec3>,
) -> Result<()> {
    memory::reserve(out, vertices.len())?;
    out.extend(vertices.iter().map(|&vertex| mesh.exact(vertex) + offset));
    Ok(())
}

/// The vertices of a cell's triangles.
pub(super) fn triangles(mesh: &Mesh, cell: u32) -> Result<&[u32]> {
    Ok(mesh.triangles()?[mesh.triangles_of_cell(cell)?].as_flattened())
}
