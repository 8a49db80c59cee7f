//! Closed yards: a few slots of one layer, with a floor under each and solid blocks all round.

use arrayvec::ArrayVec;
use foldhash::HashMap;

use super::blocks::Blocks;
use super::column::Column;
use super::fan::Held;
use crate::limits::MAX_YARD;
use crate::{Result, VertexId, memory};

/// What a slot is to a yard.
#[derive(PartialEq)]
enum Role {
    Wall,
    Floor,
    /// It has nothing to stand on.
    Drop,
}

#[inline]
fn role(column: &Column, layer: u32) -> Role {
    if column.is_solid(layer) {
        Role::Wall
    } else if layer == 0 || column.is_solid(layer - 1) {
        Role::Floor
    } else {
        Role::Drop
    }
}

/// The layers in which a column's change may open or close a yard.
pub(super) fn upset_layers(old: &Column, new: &Column) -> impl Iterator<Item = u32> + Clone {
    old.difference(new).levels().filter(|&layer| role(old, layer) != role(new, layer))
}

/// Finds yards, and keeps what it has learned.
pub(super) struct Yards<'a> {
    blocks: &'a Blocks,
    /// Slots that count as walls though they are not solid: for a vertex and 32 layers, a bit each.
    barred: HashMap<(VertexId, u32), u32>,
    /// Whether a slot is in a yard.
    known: HashMap<(VertexId, u32), bool>,
}

impl<'a> Yards<'a> {
    pub fn new(blocks: &'a Blocks) -> Self {
        Self { blocks, barred: HashMap::default(), known: HashMap::default() }
    }

    /// Makes a slot count as a wall. Nothing may have been asked yet.
    pub fn bar(&mut self, vertex: VertexId, layer: u32) -> Result<()> {
        memory::reserve_table(&mut self.barred, 1)?;
        *self.barred.entry((vertex, layer / 32)).or_default() |= 1 << (layer % 32);
        Ok(())
    }

    #[inline]
    fn role(&self, vertex: VertexId, layer: u32) -> Role {
        let barred = || self.barred.get(&(vertex, layer / 32)).unwrap_or(&0) >> (layer % 32) & 1;
        let role = role(self.blocks.column(vertex), layer);
        if role == Role::Wall || barred() == 1 { Role::Wall } else { role }
    }

    /// Whether the slot in a layer over a vertex is in a yard. If this is the first that is asked of
    /// that yard, each of its vertices is given to `found`.
    pub fn holds(
        &mut self,
        vertex: Held,
        layer: u32,
        mut found: impl FnMut(&Held) -> Result<()>,
    ) -> Result<bool> {
        let id = vertex.vertex_id();
        if let Some(&closed) = self.known.get(&(id, layer)) {
            return Ok(closed);
        }
        if self.role(id, layer) != Role::Floor {
            return Ok(false);
        }
        let mut yard = ArrayVec::new();
        yard.push((id, vertex));
        let closed = self.flood(&mut yard, layer)?;
        memory::reserve_table(&mut self.known, MAX_YARD)?;
        self.known.extend(yard.iter().map(|slot| ((slot.0, layer), closed)));
        yard.iter().filter(|_| closed).try_for_each(|slot| found(&slot.1))?;
        Ok(closed)
    }

    /// Spreads until it is walled in, or finds that it will not be.
    fn flood(&self, yard: &mut ArrayVec<(VertexId, Held), MAX_YARD>, layer: u32) -> Result<bool> {
        let (mut next, mut walled, mut leaks) = (0, false, false);
        while next < yard.len() && !leaks {
            let inland = yard[next].1.clone().neighbors(|vertex| {
                let id = vertex.vertex_id();
                if leaks || yard.iter().rev().any(|slot| slot.0 == id) {
                    return Ok(());
                }
                match self.role(id, layer) {
                    Role::Wall => walled = true,
                    // A slot that is known and not among these was found to leak.
                    Role::Floor if !yard.is_full() && !self.known.contains_key(&(id, layer)) => {
                        yard.push((id, vertex))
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
