//! Closed yards: a few slots of one layer, with a floor under each and solid blocks all round.

use std::sync::Arc;

use arrayvec::ArrayVec;
use foldhash::HashMap;

use super::blocks::Blocks;
use super::fan::{Held, neighbors};
use crate::chunks::{Patch, Reader};
use crate::limits::MAX_YARD;
use crate::{Result, VertexId, memory};

pub(super) type Yard = ArrayVec<(VertexId, Held), MAX_YARD>;

/// Finds yards, and keeps what it has learned.
pub(super) struct Yards<'a> {
    blocks: &'a Blocks,
    /// Slots that count as walls though they are not solid.
    barred: &'a dyn Fn(VertexId, u32) -> bool,
    known: HashMap<(VertexId, u32), bool>,
}

#[derive(PartialEq)]
enum Slot {
    Wall,
    Floor,
    Drop,
}

impl<'a> Yards<'a> {
    pub fn new(blocks: &'a Blocks, barred: &'a dyn Fn(VertexId, u32) -> bool) -> Self {
        Self { blocks, barred, known: HashMap::default() }
    }

    fn slot(&self, vertex: VertexId, layer: u32) -> Slot {
        let column = self.blocks.column(vertex);
        if column.is_solid(layer) || (self.barred)(vertex, layer) {
            Slot::Wall
        } else if layer == 0 || column.is_solid(layer - 1) {
            Slot::Floor
        } else {
            Slot::Drop
        }
    }

    /// Whether the slot in a layer over a vertex of a patch is in a yard. If this is the first that
    /// is asked of that yard, it is given to `found`.
    pub fn holds(
        &mut self,
        reader: Reader,
        (patch, index): (&Arc<Patch>, u32),
        layer: u32,
        found: impl FnOnce(&Yard) -> Result<()>,
    ) -> Result<bool> {
        let vertex = patch.mesh().vertex_id(index);
        if let Some(&closed) = self.known.get(&(vertex, layer)) {
            return Ok(closed);
        }
        if self.slot(vertex, layer) != Slot::Floor {
            return Ok(false);
        }
        let mut yard = Yard::from_iter([(vertex, Held { patch: Arc::clone(patch), index })]);
        let closed = self.flood(reader, &mut yard, layer)?;
        memory::reserve_table(&mut self.known, yard.len())?;
        self.known.extend(yard.iter().map(|slot| ((slot.0, layer), closed)));
        if closed { found(&yard).map(|()| true) } else { Ok(false) }
    }

    /// Spreads until it is walled in, or finds that it will not be.
    fn flood(&self, reader: Reader, yard: &mut Yard, layer: u32) -> Result<bool> {
        let (mut next, mut walled, mut leaks) = (0, false, false);
        while next < yard.len() && !leaks {
            let from = yard[next].1.clone();
            let inland = neighbors(reader, (&from.patch, from.index), |patch, index| {
                let vertex = patch.mesh().vertex_id(index);
                if leaks || yard.iter().rev().any(|slot| slot.0 == vertex) {
                    return Ok(());
                }
                match self.slot(vertex, layer) {
                    Slot::Wall => walled = true,
                    // A slot that is known and not among these was found to leak.
                    Slot::Floor
                        if !yard.is_full() && !self.known.contains_key(&(vertex, layer)) =>
                    {
                        yard.push((vertex, Held { patch: Arc::clone(patch), index }))
                    }
                    _ => leaks = true,
                }
                Ok(())
            })?;
            (next, leaks) = (next + 1, leaks || !inland);
        }
        Ok(walled && !leaks)
    }
}
