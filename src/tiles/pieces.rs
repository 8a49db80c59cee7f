//! Laying pieces of several cells.
//!
//! A piece lies in the layered cells round one slot, and a cell has eight slots at its corners. Each cell
//! that some part fits votes for one of them, by lots that are hashed from the slot, so neighbors tend to
//! agree. The cells that chose the same slot are solved together, and show plain sides to all others.
//! So no two solutions overlap, and a cell's tile depends only on the cells that touch it.

use arrayvec::ArrayVec;

use super::blocks::Blocks;
use super::catalog::{Catalog, Choice, Room};
use super::fan::{Held, MOST_CELLS};
use super::paint::id_bits;
use super::parts::{Part, Parts};
use crate::chunks::Patch;
use crate::solve::{Cube, Lot};
use crate::{CellId, Result, VertexId, memory};

/// A vertex and a slab: the place for a block, by a height that is the same for all floors.
type Slot = (VertexId, i32);

/// A layered cell that has voted for the slot in question.
struct Voter<'a> {
    slab: i32,
    id: CellId,
    cell: &'a Held<'a>,
    room: Room,
    corner: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Pieces<'a> {
    pub blocks: &'a Blocks,
    pub catalog: &'a Catalog,
    pub parts: &'a Parts,
}

fn vertex_at(patch: &Patch, cell: u32, corner: usize) -> VertexId {
    patch.mesh().vertex_id(patch.mesh().cells.of(cell)[corner % 4])
}

/// The slot at a corner of the layered cell whose upper corners are in `slab`.
fn slot_at(patch: &Patch, cell: u32, slab: i32, corner: usize) -> Slot {
    (vertex_at(patch, cell, corner), slab - i32::from(corner < 4))
}

impl<'a> Pieces<'a> {
    /// The corner that a room votes for. Parts with higher odds are likelier to get their way.
    #[inline]
    fn vote(self, patch: &Patch, cell: u32, slab: i32, room: Room) -> Option<usize> {
        let mut odds = [None::<f32>; 8];
        for part in self.parts.fitting(self.catalog, room) {
            for corner in (0..8).filter(|corner| part.anchors >> corner & 1 == 1) {
                odds[corner] = Some(odds[corner].unwrap_or(0.0).max(part.odds));
            }
        }
        let lots = (0..8).filter_map(|corner| {
            let (lot, slot) = (Lot::new(0, odds[corner]?), slot_at(patch, cell, slab, corner));
            Some((lot.wait(id_bits(slot.0, slot.1 as u32)), slot, corner))
        });
        lots.min().map(|lot| lot.2)
    }

    /// The part that stands in a room, if any. Its sides are solved for first, and one of the variants
    /// with those sides picked after, so a new variant moves no piece.
    #[inline]
    pub fn part(self, cell: &Held, slab: i32, room: Room) -> Result<Option<&'a Part>> {
        let (patch, index) = (&*cell.patch, cell.index);
        let Some(corner) = self.vote(patch, index, slab, room) else { return Ok(None) };
        let cells = cell.at(cell.corners()[corner % 4]).fan()?;
        let voters = self.voters(&cells, slot_at(patch, index, slab, corner))?;
        let own = voters.iter().position(|it| (it.slab, it.id) == (slab, cell.cell_id()));
        let Some(own) = own else { return Ok(None) };
        let mut cubes = memory::with_capacity(voters.len())?;
        voters.iter().try_for_each(|voter| self.cube(voter, &voters).map(|it| cubes.push(it)))?;
        let shape = self.parts.shapes.solve(&cubes, own)?;
        let variants = || self.parts.fitting(self.catalog, room).filter(|part| part.shape == shape);
        let best = Choice::best(variants().map(|part| &part.choice), room);
        Ok(best.and_then(|best| variants().find(|part| std::ptr::eq(&part.choice, best))))
    }

    /// Those of the rooms round a slot that vote for it, in an order that they all agree on.
    fn voters<'c>(
        self,
        cells: &'c [Held],
        slot: Slot,
    ) -> Result<ArrayVec<Voter<'c>, { 2 * MOST_CELLS }>> {
        let mut voters = ArrayVec::new();
        for cell in cells.iter().filter(|it| it.corners().len() == 4) {
            let (patch, index) = (&*cell.patch, cell.index);
            let (stack, id) = (self.blocks.stack(patch, index)?, patch.cell_id(index));
            for slab in [slot.1, slot.1 + 1] {
                let Some(level) = stack.level_of(slab) else { continue };
                let room = self.blocks.room(self.catalog, &stack, id, level);
                if let Some(corner) = self.vote(patch, index, slab, room)
                    && slot_at(patch, index, slab, corner) == slot
                {
                    voters.push(Voter { slab, id, cell, room, corner });
                }
            }
        }
        voters.sort_unstable_by_key(|voter: &Voter| (voter.slab, voter.id));
        Ok(voters)
    }

    fn cube(self, voter: &Voter, voters: &[Voter]) -> Result<Cube> {
        let &Voter { slab, id, cell: Held { patch, index, .. }, room, corner } = voter;
        let find = |slab, id| voters.iter().position(|other| (other.slab, other.id) == (slab, id));
        let mut across = [None; 6];
        across[0] = find(slab - 1, id).map(|at| (at as u32, 1));
        across[1] = find(slab + 1, id).map(|at| (at as u32, 0));
        for (side, &link) in patch.links_of(*index)?.iter().enumerate() {
            let back = link.side as usize;
            // Cells that are wound against each other would show their sides mirrored.
            let is_wound_alike = |&at: &usize| {
                let other = voters[at].cell;
                vertex_at(&other.patch, other.index, back) == vertex_at(patch, *index, side + 1)
            };
            let other = find(slab, patch.edge(link).cell).filter(is_wound_alike);
            across[2 + side] = other.map(|at| (at as u32, 2 + back));
        }
        let mut shapes = Vec::new();
        let parts = self.parts.fitting(self.catalog, room);
        for part in parts.filter(|part| part.anchors >> corner & 1 == 1) {
            memory::push(&mut shapes, part.shape)?;
        }
        Ok(Cube { key: room.random, across, shapes })
    }
}
