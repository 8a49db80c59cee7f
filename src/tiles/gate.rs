//! Gates: a wall is open where a road lies on both sides of it.
//!
//! The rule is that of the built-in tiles, but it reads only blocks, so rays and routes need no set.

use super::blocks::Blocks;
use super::column::Column;
use super::floors::Stack;
use super::kind::Kind;
use crate::Result;
use crate::chunks::Patch;

/// Whether a quad has half a gate in a slab: a wall from `corner` to the corner `step` further on,
/// which is level on top, and a road at the corner on the other side.
fn has_half(stack: &Stack, slab: i32, corner: usize, step: usize) -> bool {
    let Some(level) = stack.level_of(slab + 1) else { return false };
    let kinds = stack.kinds(level);
    let at = |steps: usize, story: usize| kinds.at((corner + steps * step) % 4 + 4 * story);
    let walls = |story| [0, 1, 2, 3].map(|steps| at(steps, story) == Kind::WALL.0);
    let straight = [true, true, false, false];
    at(3, 0) == Kind::ROAD.0 && walls(0) == straight && [straight, [false; 4]].contains(&walls(1))
}

impl Blocks {
    /// If the quarter of a block at a corner of a cell is a gateway, the way that its wall runs on:
    /// 1 to the next corner, or 3 to the one before.
    pub(super) fn gate(
        &self,
        patch: &Patch,
        cell: u32,
        corner: usize,
        layer: u32,
    ) -> Result<Option<usize>> {
        let (mesh, vertices) = (patch.mesh(), patch.mesh().cells.of(cell));
        let vertex = mesh.vertex_id(vertices[corner]);
        if vertices.len() != 4 || self.column(vertex).kind(layer) != Some(Kind::WALL) {
            return Ok(None);
        }
        let slab = self.floors().of(patch, vertices[corner]) + layer as i32;
        let stack = self.stack(patch, cell)?;
        let Some(step) = [1, 3].into_iter().find(|&step| has_half(&stack, slab, corner, step))
        else {
            return Ok(None);
        };
        // The other half lies across the wall, in a cell that has that edge the other way round.
        let side = if step == 1 { corner } else { (corner + 3) % 4 };
        let edge = patch.edge(patch.links_of(cell)?[side]);
        let Some(other) = edge.cell.some() else { return Ok(None) };
        let (patch, cell) = self.ground.find_cell(other)?;
        let corner = (edge.side as usize + usize::from(step == 1)) % 4;
        let vertices = patch.mesh().cells.of(cell);
        let is_open = vertices.len() == 4
            && patch.mesh().vertex_id(vertices[corner]) == vertex
            && has_half(&self.stack(&patch, cell)?, slab, corner, 4 - step);
        Ok(is_open.then_some(step))
    }

    /// The layers in which the quarter of `column` at a corner of a cell is a gateway, as a column.
    pub(crate) fn gates(
        &self,
        column: &Column,
        patch: &Patch,
        cell: u32,
        corner: usize,
    ) -> Result<Column> {
        let mut gates = Column::EMPTY;
        for layer in (0..column.height()).filter(|&at| column.kind(at) == Some(Kind::WALL)) {
            if self.gate(patch, cell, corner, layer)?.is_some() {
                gates.set(layer, Some(Kind::HOUSE));
            }
        }
        Ok(gates)
    }
}
