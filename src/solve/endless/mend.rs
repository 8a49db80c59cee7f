//! A last try for the wishes that all phases have left unmet, in a block that is centered on them.
//!
//! The phases' blocks lie where they do whatever is wished, so a wish near their borders may lack room.
//! Here each chunk that has such wishes owns one more block: the cells near them, in it and round it.

use std::sync::Arc;

use foldhash::HashMap;

use super::block::{Block, Placed};
use super::cut::{Key, PHASES, touching};
use super::phases::{Phases, Variants, distinct};
use crate::chunks::Patch;
use crate::{Chunk, Result, memory};

/// How many steps a block reaches from its wishes.
const RADIUS: u32 = 10;

/// Wishes that are at most so many steps apart need one block, since half the way is too little room.
const CLOSE: u32 = 6;

/// A chunk, and the index of a cell in it.
type Cell = (Chunk, u32);

/// The cells that a chunk would like for its block, each with its steps from an unmet wish.
type Claim = HashMap<Cell, u32>;

fn neighbors(patch: &Patch, cell: u32) -> Result<impl Iterator<Item = Cell> + Clone> {
    Ok(patch.links_of(cell)?.iter().filter_map(|&link| patch.target(link)))
}

fn are_close(first: &Claim, second: &Claim) -> bool {
    first.iter().any(|(cell, &steps)| steps == 0 && second.get(cell).is_some_and(|&it| it <= CLOSE))
}

impl Phases {
    /// Chunks as they are in the end.
    pub fn mended(&self, chunks: &[Chunk]) -> Result<Vec<Variants>> {
        let mut solved = self.after(PHASES - 1, chunks)?;
        if self.setting.wished.is_empty() {
            return Ok(solved);
        }
        for (&chunk, variants) in chunks.iter().zip(&mut solved) {
            if let Some(known) = self.known(chunk, PHASES) {
                *variants = known;
                continue;
            }
            let owners = self.wished_among(self.widened(&[chunk]));
            if !owners.is_empty() {
                let mut mended = memory::copy(variants)?;
                for owner in owners {
                    let placed = self.mend(owner)?.into_iter().filter(|it| it.0 == chunk);
                    placed.for_each(|(_, place, variant)| mended[place] = variant);
                }
                *variants = Arc::new(mended);
                self.keep(chunk, PHASES, Arc::clone(variants));
            }
        }
        Ok(solved)
    }

    /// Notes a change in a chunk, and gives the chunks that it may reach in the end.
    pub fn outdate(&mut self, chunk: Chunk) -> Vec<Chunk> {
        let changed = self.mark_stale(chunk);
        // A block reads the tiles round its owner, and the claims of owners up to two steps away.
        let rivals = self.widened(&self.wished_among(changed.clone()));
        let owners = self.wished_among(self.widened(&[&changed[..], &rivals].concat()));
        let reached = distinct([changed, self.widened(&owners)].concat());
        reached.iter().for_each(|&chunk| self.forget(chunk, PHASES));
        reached
    }

    fn wished_among(&self, mut chunks: Vec<Chunk>) -> Vec<Chunk> {
        chunks.retain(|chunk| self.setting.wished.contains_key(chunk));
        chunks
    }

    /// The new variants of a chunk's block.
    fn mend(&self, owner: Chunk) -> Result<Vec<Placed>> {
        let claim = self.claim(owner)?;
        if claim.is_empty() {
            return Ok(Vec::new());
        }
        let key = Key::from_iter(self.widened(&[owner]));
        let (parts, mut rivals) = (self.parts(PHASES, &key)?, Vec::new());
        for rival in self.wished_among(self.widened(&key)).into_iter().filter(|&it| it != owner) {
            let other = self.claim(rival)?;
            rivals.push((rival, are_close(&claim, &other) || are_close(&other, &claim), other));
        }
        // Of two claims on one cell or on neighbors, only one stands, so blocks never touch: the nearer,
        // or among close wishes that of the lower chunk, which then serves both.
        let mut free = memory::with_capacity(claim.len())?;
        for (&(chunk, cell), &steps) in &claim {
            let at = key.partition_point(|&other| other < chunk);
            let is_lost = |near: Cell| {
                rivals.iter().any(|(rival, is_close, claim)| {
                    let rank =
                        |steps: u32, chunk: Chunk| (if *is_close { 0 } else { steps }, chunk);
                    claim.get(&near).is_some_and(|&other| rank(other, *rival) < rank(steps, owner))
                })
            };
            if !neighbors(&parts[at].patch, cell)?.chain([(chunk, cell)]).any(is_lost) {
                free.push((at, cell));
            }
        }
        free.sort_unstable();
        Block::of_cells(&self.setting, &key, &Vec::from_iter(&parts), free).solve(PHASES)
    }

    /// It holds only cells whose neighbors all lie in the owner or round it.
    fn claim(&self, owner: Chunk) -> Result<Claim> {
        let (patch, solved) = (self.grid.patch(owner)?, self.after(PHASES - 1, &[owner])?);
        let (mut claim, mut front) = (Claim::default(), Vec::new());
        for &place @ (cell, layer) in self.setting.wished.get(&owner).into_iter().flatten() {
            let cell = patch.cell(cell)?;
            let variant = solved[0][layer as usize * patch.mesh().cell_count() + cell as usize];
            if !self.setting.is_met(place, variant) {
                memory::push(&mut front, (owner, cell))?;
            }
        }
        let around = touching(&self.grid, owner);
        for steps in 0..=RADIUS {
            for (chunk, cell) in std::mem::take(&mut front) {
                if claim.contains_key(&(chunk, cell)) {
                    continue;
                }
                let patch = self.grid.patch(chunk)?;
                let mut next = neighbors(&patch, cell)?;
                if next.clone().all(|it| it.0 == owner || around.contains(&it.0)) {
                    memory::reserve_table(&mut claim, 1)?;
                    claim.insert((chunk, cell), steps);
                    next.try_for_each(|it| memory::push(&mut front, it))?;
                }
            }
        }
        Ok(claim)
    }
}
