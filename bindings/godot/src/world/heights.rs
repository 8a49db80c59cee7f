//! The ground's heights, and sculpting.

use godot::prelude::*;
use quadrille::glam::DVec3;
use quadrille::query::Ray;
use quadrille::terrain::Brush;
use quadrille::{CellId, memory};

use super::class::QuadrilleWorld;
use crate::base::ids::ids_in;
use crate::base::{Answer, packed};

#[godot_api(secondary)]
impl QuadrilleWorld {
    /// The point of the ground, or of the sea, that lies under or over a point. Outside a finite grid it is the
    /// point itself.
    #[func]
    fn get_ground_at(&self, point: Variant) -> Answer<Vector3> {
        let point = self.point_in("point", &point)?;
        Ok(self.point_out(self.ground_at(point, self.grid().cell_under(point)?)?))
    }

    /// The ground at each of some points.
    #[func]
    fn get_grounds_at(&self, points: Variant) -> Answer<PackedVector3Array> {
        let mut points = self.points_in(&points)?;
        let mut cells = memory::zeroed(points.len())?;
        self.grid().cells_under(&points, &mut cells)?;
        // Chunk by chunk, or points that are spread wider than the cache would make each chunk many times.
        let mut order = memory::collect(0..points.len())?;
        order.sort_unstable_by_key(|&at| cells[at].chunk);
        for at in order {
            points[at] = self.ground_at(points[at], cells[at])?;
        }
        Ok(self.points_out(&points))
    }

    /// The height of each of some vertices. Under the sea it is that of the bed.
    #[func]
    fn get_heights(&self, vertices: PackedInt64Array) -> Answer<PackedFloat32Array> {
        let mut heights = memory::zeroed(vertices.len())?;
        self.grid().vertex_heights(&ids_in(&vertices)?, &mut heights)?;
        Ok(packed(heights))
    }

    /// Gives each of some vertices a height.
    #[func]
    fn set_heights(&mut self, vertices: PackedInt64Array, heights: PackedFloat32Array) -> Answer {
        let chunks = self.game.set_heights(&ids_in(&vertices)?, heights.as_slice())?;
        self.chunks_changed(chunks, true);
        Ok(())
    }

    /// Raises the ground within a circle, or lowers it by a negative amount.
    #[func]
    fn raise_ground(&mut self, center: Variant, radius: f64, amount: f32) -> Answer {
        self.sculpt(&center, radius, Brush::Raise(amount))
    }

    /// Levels the ground within a circle at a height.
    #[func]
    fn level_ground(&mut self, center: Variant, radius: f64, height: f32) -> Answer {
        self.sculpt(&center, radius, Brush::Level(height))
    }

    /// Takes away the edits to the ground within a circle.
    #[func]
    fn reset_ground(&mut self, center: Variant, radius: f64) -> Answer {
        self.sculpt(&center, radius, Brush::Reset)
    }
}

impl QuadrilleWorld {
    fn sculpt(&mut self, center: &Variant, radius: f64, brush: Brush) -> Answer {
        let chunks = self.game.sculpt_under(self.point_in("center", center)?, radius, brush)?;
        self.chunks_changed(chunks, true);
        Ok(())
    }

    /// Casts a ray from just over the highest corner of the point's cell.
    fn ground_at(&self, point: DVec3, cell: CellId) -> Answer<DVec3> {
        let grid = self.grid();
        let Some(cell) = cell.some() else { return Ok(point) };
        let patch = grid.patch_of_cell(cell)?;
        let (mesh, up) = (patch.mesh(), grid.up_at(point));
        let corners = mesh.cells().of(mesh.index_of_cell(cell)?.unwrap_or(cell.index));
        let height =
            |&at: &u32| grid.altitude_at(patch.center() + mesh.positions()[at as usize].as_dvec3());
        let top = corners.iter().map(height).fold(f64::MIN, f64::max) + 1.0;
        let hit = grid.raycast(Ray::new(point + up * (top - grid.altitude_at(point)), -up))?;
        Ok(hit.map_or(point, |hit| hit.point))
    }
}
