//! What lies at a point, in an area or along a ray.

use godot::prelude::*;
use quadrille::limits::MAX_RAY_CHUNKS;
use quadrille::query::Ray;
use quadrille::tiles::Block;
use quadrille::{CellId, VertexId, memory};

use super::class::QuadrilleWorld;
use crate::base::Answer;
use crate::base::ids::{NONE, chunk_out, id_out, ids_out};
use crate::base::points::{vector_in, vector_out};

#[godot_api(secondary)]
impl QuadrilleWorld {
    /// The cell under or over a point, or [constant Quadrille.NONE] outside a finite grid.
    #[func]
    fn get_cell_at(&self, point: Variant) -> Answer<i64> {
        id_out(self.grid().cell_under(self.point_in("point", &point)?)?)
    }

    /// The cell at each of some points.
    #[func]
    fn get_cells_at(&self, points: Variant) -> Answer<PackedInt64Array> {
        let points = self.points_in(&points)?;
        let mut cells = memory::filled(points.len(), CellId::NONE)?;
        self.grid().cells_under(&points, &mut cells)?;
        ids_out(cells)
    }

    /// The vertex whose part of a cell holds a point. A block there would cover the point.
    #[func]
    fn get_vertex_at(&self, point: Variant) -> Answer<i64> {
        id_out(self.grid().vertex_under(self.point_in("point", &point)?)?)
    }

    /// The vertex at each of some points.
    #[func]
    fn get_vertices_at(&self, points: Variant) -> Answer<PackedInt64Array> {
        let points = self.points_in(&points)?;
        let mut vertices = memory::filled(points.len(), VertexId::NONE)?;
        self.grid().vertices_under(&points, &mut vertices)?;
        ids_out(vertices)
    }

    /// The chunk under or over a point.
    #[func]
    fn get_chunk_at(&self, point: Variant) -> Answer<Vector2i> {
        Ok(chunk_out(self.grid().chunk_under(self.point_in("point", &point)?)?))
    }

    /// The cells that touch a circle on the ground.
    #[func]
    fn get_cells_in_circle(&self, center: Variant, radius: f64) -> Answer<PackedInt64Array> {
        let mut cells = Vec::new();
        self.grid().cells_under_circle(self.point_in("center", &center)?, radius, &mut cells)?;
        ids_out(cells)
    }

    /// The cells that touch the box between two opposite corners, seen from above.
    #[func]
    fn get_cells_in_box(&self, from: Variant, to: Variant) -> Answer<PackedInt64Array> {
        let (from, to) = (self.point_in("from", &from)?, self.point_in("to", &to)?);
        let mut cells = Vec::new();
        self.grid().cells_under_box(from, to, &mut cells)?;
        ids_out(cells)
    }

    /// The cells that a segment touches, seen from above, in the order that it enters them.
    #[func]
    fn get_cells_along(&self, from: Variant, to: Variant) -> Answer<PackedInt64Array> {
        let (from, to) = (self.point_in("from", &from)?, self.point_in("to", &to)?);
        let mut crossings = Vec::new();
        self.grid().cells_under_segment(from, to, &mut crossings)?;
        ids_out(crossings.iter().map(|crossing| crossing.cell))
    }

    /// Where a ray first meets a block or the ground. It needs no collision shapes. The dictionary is empty for a
    /// miss, and else has:
    ///
    /// - `position`, `normal` and `distance`;
    /// - `cell`: the cell at that position;
    /// - `vertex` and `story`: the block that it met, or -1 on the ground;
    /// - `empty_vertex` and `empty_story`: where a new block would go, or -1 if there is no room.
    ///
    /// It is an error if the ray passes 1,000 chunks among the hills, and has neither hit nor ended.
    #[func]
    pub fn raycast(
        &self,
        from: Vector3,
        direction: Vector3,
        #[opt(default = 4000.0)] max_distance: f64,
        #[opt(default = true)] with_blocks: bool,
    ) -> Answer<VarDictionary> {
        let origin = vector_in(from) + self.origin;
        let ray = Ray { origin, direction: vector_in(direction), max_distance };
        let hit = if with_blocks {
            let hit = self.game.blocks().raycast(ray)?;
            hit.map(|hit| (hit.point, hit.normal, hit.distance, None, [hit.block, hit.empty]))
        } else {
            let hit = self.grid().raycast(ray)?;
            hit.map(|hit| (hit.point, hit.normal, hit.distance, Some(hit.cell), [None; 2]))
        };
        let Some((point, normal, distance, cell, [block, empty])) = hit else {
            return Ok(VarDictionary::new());
        };
        let vertex = |block: Option<Block>| block.map_or(Ok(NONE), |block| id_out(block.vertex));
        let story = |block: Option<Block>| block.map_or(NONE, |block| block.layer.into());
        Ok(record! {
            position: self.point_out(point),
            normal: vector_out(normal),
            distance: distance,
            cell: id_out(cell.map_or_else(|| self.grid().cell_under(point), Ok)?)?,
            vertex: vertex(block)?,
            story: story(block),
            empty_vertex: vertex(empty)?,
            empty_story: story(empty),
        })
    }
}

impl QuadrilleWorld {
    /// How far a ray can go and be sure to pass fewer chunks than the limit.
    pub fn reach(&self, from: Vector3, direction: Vector3) -> f64 {
        let up = self.grid().up_at(vector_in(from) + self.origin);
        let sideways = vector_in(direction).normalize_or_zero().cross(up).length();
        0.9 * MAX_RAY_CHUNKS as f64 * self.grid().chunk_width() / sideways
    }
}
