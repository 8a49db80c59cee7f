//! The cells whose tiles a change may alter, whatever set draws them.
//!
//! All is found before the change is made, so that an error leaves the blocks as they were.

use foldhash::HashMap;

use super::blocks::{Blocks, LayeredCell};
use super::column::Column;
use super::fan::Held;
use super::yards::{Yards, upset_layers};
use crate::{CellId, Result, VertexId, memory};

/// Some cells or vertices, each with the lowest and the highest slab that matters there.
type Spans<'a, Id> = HashMap<Id, (Held<'a>, [i32; 2])>;

/// Adds a cell or a vertex, or widens its span.
#[inline]
fn widen<'a, Id: Eq + std::hash::Hash>(
    spans: &mut Spans<'a, Id>,
    (id, held): (Id, Held<'a>),
    [low, high]: [i32; 2],
) -> Result<()> {
    // Room for what a single block reaches is made at once.
    memory::reserve_table(spans, if spans.is_empty() { 20 } else { 1 })?;
    let span = &mut spans.entry(id).or_insert((held, [low, high])).1;
    *span = [span[0].min(low), span[1].max(high)];
    Ok(())
}

/// The cells to redraw for the changes in one chunk.
pub(super) struct Redraw<'a> {
    blocks: &'a Blocks,
    cells: &'a mut Vec<LayeredCell>,
    /// The corners of the cells whose blocks change. Pieces lie round such slots.
    corners: Spans<'a, VertexId>,
}

impl<'a> Redraw<'a> {
    pub fn new(blocks: &'a Blocks, cells: &'a mut Vec<LayeredCell>) -> Self {
        Self { blocks, cells, corners: HashMap::default() }
    }

    /// Adds the cells round a vertex whose column changes.
    pub fn column(&mut self, vertex: &Held<'a>, old: &Column, new: &Column) -> Result<()> {
        let (floors, change) = (self.blocks.floors(), old.difference(new));
        let (floor, height) =
            (floors.of(&vertex.patch, vertex.index), old.height().max(new.height()));
        // Paint shows on every level, and what is on the ground shows at level 0.
        let painted = old.paint != new.paint && height > 0;
        let levels = (0..=height).filter(|&level| painted || change.touches(level));
        let grounded = (painted || change.has(0)).then_some(0);
        let slabs = |lowest: u32| [floor + lowest as i32 - 1, floor + change.height() as i32 + 1];
        let slabs = change.levels().next().map(slabs);
        vertex.cells_round(|cell| {
            let shift = floor.abs_diff(floors.lowest(&cell.patch, cell.index));
            for level in levels.clone().map(|level| level + shift).chain(grounded) {
                memory::push(self.cells, LayeredCell { cell: cell.cell_id(), level })?;
            }
            let Some(slabs) = slabs else { return Ok(()) };
            let mut corners = cell.corners().iter().take(4).map(|&index| cell.at(index));
            corners.try_for_each(|it| widen(&mut self.corners, (it.vertex_id(), it), slabs))
        })?;
        Ok(())
    }

    /// Adds the cells of the yards that a column's change may open or close.
    ///
    /// `yards` must count every slot that changes as a wall. Each such yard then falls into yards
    /// that lie beside those slots, and these are the same before and after.
    pub fn yards(
        &mut self,
        yards: &mut Yards,
        vertex: &Held,
        old: &Column,
        new: &Column,
    ) -> Result<()> {
        let (floors, layers) = (self.blocks.floors(), upset_layers(old, new));
        let mut add = |vertex: &Held, layer: u32| {
            let floor = floors.of(&vertex.patch, vertex.index);
            vertex.fan()?.iter().try_for_each(|cell| {
                // What lies on the ground is drawn at level 0.
                let shift = floor.abs_diff(floors.lowest(&cell.patch, cell.index));
                let level = if layer > 0 { layer + shift } else { 0 };
                memory::push(self.cells, LayeredCell { cell: cell.cell_id(), level })
            })
        };
        let beside = |other: Held| {
            let mut holds = |layer| yards.holds(other.clone(), layer, |slot| add(slot, layer));
            layers.clone().try_for_each(|layer| holds(layer).map(drop))
        };
        vertex.neighbors(beside).map(drop)
    }

    /// Adds the cells in which part of a piece may come or go: those that touch a changed one.
    pub fn finish(self) -> Result<()> {
        let mut near = Spans::<CellId>::default();
        for (corner, slabs) in self.corners.values() {
            for cell in corner.fan()?.into_iter().filter(|cell| cell.corners().len() == 4) {
                widen(&mut near, (cell.cell_id(), cell), *slabs)?;
            }
        }
        for (&cell, (Held { patch, index, .. }, [low, high])) in &near {
            let stack = self.blocks.stack(patch, *index)?;
            for level in stack.levels().filter(|&level| (low..=high).contains(&&stack.slab(level)))
            {
                if stack.kinds(level).takes_parts() {
                    memory::push(self.cells, LayeredCell { cell, level })?;
                }
            }
        }
        Ok(())
    }
}
