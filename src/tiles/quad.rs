//! The quad of the ground that a tile is fitted to.

use glam::{DVec3, Vec3};

use crate::Result;
use crate::chunks::Patch;

/// The vertices of a cell that tiles can be fitted to.
pub(super) fn quad_vertices(patch: &Patch, cell: u32) -> Result<[u32; 4]> {
    let vertices = patch.mesh().cells.of(cell);
    vertices.try_into().map_err(|_| {
        let (id, count) = (patch.cell_id(cell), vertices.len());
        invalid!("cell {id} has {count} corners; tiles need quads, so apply ortho first")
    })
}

/// Which way is up at each corner of a quad, unless it is +Z.
pub(super) fn quad_ups(patch: &Patch, cell: u32) -> Result<Option<[Vec3; 4]>> {
    let vertices = quad_vertices(patch, cell)?;
    Ok(patch.ups()?.map(|ups| vertices.map(|vertex| ups[vertex as usize])))
}

/// The corners of a quad of a patch that lies at `offset`.
pub(super) fn quad_corners(patch: &Patch, cell: u32, offset: DVec3) -> Result<[Vec3; 4]> {
    let corner =
        |vertex: u32| (patch.mesh().positions[vertex as usize].as_dvec3() + offset).as_vec3();
    Ok(quad_vertices(patch, cell)?.map(corner))
}
