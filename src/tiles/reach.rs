//! The cells whose tiles a change may alter though their own corners stay, whatever set draws them.

use std::sync::Arc;

use foldhash::HashMap;

use super::blocks::{Blocks, LayeredCell};
use super::column::Column;
use super::fan::{Held, fan, neighbors};
use super::yards::{Yard, Yards};
use crate::chunks::{Fetch, Patch, Reader};
use crate::{CellId, Result, VertexId, memory};

/// The lowest and the highest of some slabs.
type Span = [i32; 2];

/// What a change does to blocks, gathered before any of it is done.
#[derive(Default)]
pub(super) struct Reach {
    /// For each vertex, the layers that change.
    changes: HashMap<VertexId, Column>,
    /// For each corner of a cell that changes, the slabs of the rooms that share a slot with it there.
    corners: HashMap<VertexId, Span>,
}

fn widen<K: Eq + std::hash::Hash>(spans: &mut HashMap<K, Span>, key: K, span: Span) -> Result<()> {
    memory::reserve_table(spans, 1)?;
    let known = spans.entry(key).or_insert(span);
    *known = [known[0].min(span[0]), known[1].max(span[1])];
    Ok(())
}

impl Reach {
    /// Notes a cell round a vertex with this floor, whose blocks change in the layers of `change`.
    pub fn note_cell(
        &mut self,
        patch: &Patch,
        cell: u32,
        floor: i32,
        change: &Column,
    ) -> Result<()> {
        let Some(lowest) = change.levels().next() else { return Ok(()) };
        let span = [floor + lowest as i32 - 1, floor + change.height() as i32 + 1];
        let mut corners = patch.mesh().cells.of(cell).iter();
        corners.try_for_each(|&at| widen(&mut self.corners, patch.mesh().vertex_id(at), span))
    }

    pub fn note_vertex(&mut self, vertex: VertexId, change: Column) -> Result<()> {
        if change.height() > 0 {
            memory::reserve_table(&mut self.changes, 1)?;
            self.changes.insert(vertex, change);
        }
        Ok(())
    }

    /// Appends the cells in which a piece or a yard may come or go.
    pub fn spread(&self, blocks: &Blocks, redraw: &mut Vec<LayeredCell>) -> Result<()> {
        // With the slots that change as walls, each yard that they open or close falls into yards
        // that lie beside them, and these are the same before and after.
        let barred = |vertex, layer| self.changes.get(&vertex).is_some_and(|it| it.touches(layer));
        let (mut yards, mut seen) =
            (Yards::new(blocks, &barred), HashMap::<CellId, Span>::default());
        let vertices = memory::collect(self.corners.keys().copied())?;
        blocks.ground.each_vertex(&vertices, Fetch::SurroundingsOnce, |at, reader, patch, index| {
            let span = self.corners[&vertices[at]];
            for Held { patch, index } in fan(reader, patch, index)? {
                let id = patch.cell_id(index);
                let known = seen.get(&id).is_some_and(|it| it[0] <= span[0] && span[1] <= it[1]);
                if known || patch.mesh().cells.of(index).len() != 4 {
                    continue;
                }
                widen(&mut seen, id, span)?;
                let (stack, [low, high]) = (blocks.stack(&patch, index)?, seen[&id]);
                for level in stack.levels().filter(|&at| (low..=high).contains(&stack.slab(at))) {
                    if stack.kinds(level).takes_parts() {
                        memory::push(redraw, LayeredCell { cell: id, level })?;
                    }
                }
            }
            let Some(change) = self.changes.get(&vertices[at]) else { return Ok(()) };
            let mut beside = |patch: &Arc<Patch>, index| {
                change.levels().try_for_each(|layer| {
                    let found = |yard: &Yard| add_yard(blocks, reader, yard, layer, redraw);
                    yards.holds(reader, (patch, index), layer, found).map(drop)
                })
            };
            neighbors(reader, (patch, index), &mut beside).map(drop)
        })
    }
}

fn add_yard(
    blocks: &Blocks,
    reader: Reader,
    yard: &Yard,
    layer: u32,
    redraw: &mut Vec<LayeredCell>,
) -> Result<()> {
    let floors = blocks.floors();
    for (_, vertex) in yard {
        let floor = floors.of(&vertex.patch, vertex.index);
        for Held { patch, index } in fan(reader, &vertex.patch, vertex.index)? {
            // What lies on the ground is drawn at level 0.
            let shift = if layer > 0 { floor.abs_diff(floors.lowest(&patch, index)) } else { 0 };
            memory::push(redraw, LayeredCell { cell: patch.cell_id(index), level: layer + shift })?;
        }
    }
    Ok(())
}
