//! The cells whose tiles a change may alter though their own corners stay, whatever set draws them.
//!
//! All is found before the change is made, so that an error leaves the blocks as they were.

use std::sync::Arc;

use foldhash::HashMap;

use super::blocks::{Blocks, LayeredCell};
use super::column::Column;
use super::fan::{Held, fan, neighbors};
use super::yards::{Yard, Yards};
use crate::chunks::{Patch, Reader};
use crate::{CellId, Result, VertexId, memory};

/// The lowest and the highest of some slabs.
type Span = [i32; 2];

fn hull(first: Span, second: Span) -> Span {
    [first[0].min(second[0]), first[1].max(second[1])]
}

/// The blocks that change: for a vertex and a word of layers, a bit for each.
#[derive(Default)]
pub(super) struct Changes(HashMap<(VertexId, u32), u32>);

impl Changes {
    pub fn add(&mut self, vertex: VertexId, difference: &Column) -> Result<()> {
        for (&bits, word) in difference.layers.iter().zip(0..).filter(|it| *it.0 != 0) {
            memory::reserve_table(&mut self.0, 1)?;
            *self.0.entry((vertex, word)).or_default() |= bits;
        }
        Ok(())
    }

    /// Whether a slot or its floor changes.
    pub fn touch(&self, vertex: VertexId, layer: u32) -> bool {
        let has =
            |at: u32| self.0.get(&(vertex, at / 32)).is_some_and(|it| it >> (at % 32) & 1 == 1);
        has(layer) || layer > 0 && has(layer - 1)
    }
}

pub(super) struct Reach<'a> {
    blocks: &'a Blocks,
    /// With the slots that change as walls, each yard that they open or close falls into yards that lie
    /// beside them, and these are the same before and after.
    yards: Yards<'a>,
    /// For each corner of a cell that changes, the slabs of the rooms that share a slot with it there.
    corners: HashMap<VertexId, (Held, Span)>,
    seen: HashMap<CellId, Span>,
}

impl<'a> Reach<'a> {
    /// `changing` says whether a slot or its floor changes.
    pub fn new(blocks: &'a Blocks, changing: &'a dyn Fn(VertexId, u32) -> bool) -> Self {
        let (corners, seen) = Default::default();
        Self { blocks, yards: Yards::new(blocks, changing), corners, seen }
    }

    /// Notes a cell round a vertex with this floor, whose blocks change in the layers of `change`.
    pub fn note(&mut self, cell: &Held, floor: i32, change: &Column) -> Result<()> {
        let Some(lowest) = change.levels().next() else { return Ok(()) };
        let span = [floor + lowest as i32 - 1, floor + change.height() as i32 + 1];
        let Held { patch, index } = cell;
        memory::reserve_table(&mut self.corners, 12)?;
        for &index in patch.mesh().cells.of(*index).iter().take(4) {
            let new = || (Held { patch: Arc::clone(patch), index }, span);
            let known = self.corners.entry(patch.mesh().vertex_id(index)).or_insert_with(new);
            known.1 = hull(known.1, span);
        }
        Ok(())
    }

    /// Appends the cells in which a piece may come or go with those that were noted, and forgets these.
    pub fn pieces(&mut self, reader: Reader, redraw: &mut Vec<LayeredCell>) -> Result<()> {
        self.seen.clear();
        for (_, (corner, span)) in self.corners.drain() {
            memory::reserve_table(&mut self.seen, 20)?;
            for Held { patch, index } in fan(reader, &corner.patch, corner.index)? {
                let cell = patch.cell_id(index);
                let known = self.seen.entry(cell).or_insert([i32::MAX, i32::MIN]);
                let wider @ [low, high] = hull(*known, span);
                let is_new = std::mem::replace(known, wider) != wider;
                if !is_new || patch.mesh().cells.of(index).len() != 4 {
                    continue;
                }
                let stack = self.blocks.stack(&patch, index)?;
                for level in stack.levels().filter(|&at| (low..=high).contains(&stack.slab(at))) {
                    if stack.kinds(level).takes_parts() {
                        memory::push(redraw, LayeredCell { cell, level })?;
                    }
                }
            }
        }
        Ok(())
    }

    /// Appends the cells of the yards that a change over a vertex may open or close.
    pub fn yards(
        &mut self,
        reader: Reader,
        vertex: (&Arc<Patch>, u32),
        change: &Column,
        redraw: &mut Vec<LayeredCell>,
    ) -> Result<()> {
        let (blocks, layers) = (self.blocks, change.levels());
        let beside = |patch: &Arc<Patch>, index| {
            layers.clone().try_for_each(|layer| {
                let found = |yard: &Yard| add_yard(blocks, reader, yard, layer, redraw);
                self.yards.holds(reader, (patch, index), layer, found).map(drop)
            })
        };
        neighbors(reader, vertex, beside).map(drop)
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
