//! What sight asks of a map.

use glam::{DVec2, DVec3, Vec3};

use super::outline::Globe;
use crate::chunks::Zone;
use crate::query::{Ray, Shot};
use crate::tiles::Blocks;
use crate::{Mesh, Result};

/// A wall this near a segment touches it, as a share of a cell's size. It settles the ties of regular
/// grids, which rounding would settle at random.
pub(super) const GRAZE: f64 = 3e-5;

/// The cells of one mesh: a chunk, or one copy of a finite map.
pub(super) trait Sheet<Cell> {
    fn mesh(&self) -> &Mesh;

    /// Where the mesh counts from.
    fn offset(&self) -> DVec3;

    fn id(&self, cell: u32) -> Cell;

    /// Counted as the mesh is.
    fn center(&self, cell: u32) -> Vec3;

    /// Whether a cell is a wall that hides things, which the sea does not.
    fn is_wall(&self, cell: u32) -> bool;

    /// Calls `visit` with the sides of a cell that are walls. Of two cells, only one tells of theirs.
    fn fences(&self, cell: u32, visit: impl FnMut(usize));

    #[inline(always)]
    fn vertex(&self, vertex: u32) -> DVec3 {
        self.offset() + self.mesh().exact(vertex)
    }

    #[inline]
    fn side(&self, cell: u32, side: usize) -> [DVec3; 2] {
        let vertices = self.mesh().cells.of(cell);
        [side, (side + 1) % vertices.len()].map(|corner| self.vertex(vertices[corner]))
    }
}

/// A map, as sight reads it.
pub(super) trait Scene: Sync {
    type Cell: Copy + Ord + Send + Sync;
    type Sheet: Sheet<Self::Cell>;

    /// The size of a world that wraps.
    fn period(&self) -> DVec2;

    fn globe(&self) -> Option<Globe>;

    /// How near a wall must come to a segment at this point, to touch it.
    fn graze(&self, point: DVec3) -> f64;

    /// The center of a cell, or an error if there is none.
    fn center(&self, cell: Self::Cell) -> Result<DVec3>;

    /// The point of the ground there.
    fn foot(&self, cell: Self::Cell) -> Result<DVec3>;

    /// Refuses a zone that is too large to look at.
    fn check(&self, zone: Zone) -> Result<()>;

    /// Calls `visit` with each cell that may come within `slack` of a zone, and with each such copy.
    fn near(&self, zone: Zone, slack: f64, visit: impl FnMut(&Self::Sheet, u32)) -> Result<()>;

    /// Whether a ray meets the ground.
    fn meets_ground(&self, ray: &Ray) -> Result<bool>;

    /// Where a point lies in the grid of some blocks.
    fn among(&self, blocks: &Blocks, point: DVec3) -> DVec3;

    fn up(&self, point: DVec3) -> DVec3 {
        self.globe().map_or(DVec3::Z, |globe| globe.up(point))
    }
}

/// The point of a cell's triangles over or under its center, which on a bent cell is not on them.
pub(super) fn on_triangles(mesh: &Mesh, cell: u32, center: DVec3, up: DVec3) -> Result<DVec3> {
    if mesh.level().is_some() {
        return Ok(center);
    }
    let far = |&vertex: &u32| mesh.exact(vertex).distance(center);
    let reach = mesh.cells.of(cell).iter().map(far).fold(0.0, f64::max);
    let down = Ray::new(center + up * reach, -up);
    let shot = Shot::new(&down).with_slack(reach * GRAZE);
    let mut triangles = mesh.triangles()?[mesh.triangles_of_cell(cell)?].iter();
    let hit = triangles.find_map(|triangle| shot.distance(triangle.map(|at| mesh.exact(at))));
    Ok(hit.filter(|&distance| distance <= 2.0 * reach).map_or(center, |distance| down.at(distance)))
}
