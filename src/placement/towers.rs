//! Towers by stable handle.

use glam::DVec2;

use crate::limits::MAX_TOWERS;
use crate::{NONE, Result, check, memory};

/// The handle of a placed tower. It lasts until that tower is removed, and never names another.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tower {
    index: u32,
    generation: u32,
}

impl Tower {
    /// A small number for a table of one's own. Towers are numbered from 0 as they are added, and
    /// a removed tower's number is used again.
    pub fn index(self) -> u32 {
        self.index
    }

    /// The handle as one number, never 0.
    pub fn to_bits(self) -> u64 {
        u64::from(self.generation) << 32 | u64::from(self.index)
    }

    /// The handle that [`to_bits`](Self::to_bits) gave.
    pub fn from_bits(bits: u64) -> Self {
        Self { index: bits as u32, generation: (bits >> 32) as u32 }
    }
}

/// Where a tower stands.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Square {
    /// Its center.
    pub center: DVec2,
    /// The length of its side.
    pub size: f64,
}

#[derive(Debug, Clone, Copy)]
#[repr(align(32))]
struct Slot {
    square: Square,
    /// Odd while the slot holds a tower.
    generation: u32,
    next_free: u32,
}

#[derive(Debug)]
pub(super) struct Towers {
    slots: Vec<Slot>,
    first_free: u32,
    count: usize,
}

impl Towers {
    pub fn new() -> Self {
        Self { slots: Vec::new(), first_free: NONE, count: 0 }
    }

    pub fn count(&self) -> usize {
        self.count
    }

    /// Makes room for so many more.
    pub fn reserve(&mut self, more: usize) -> Result<()> {
        let free = self.slots.len() - self.count;
        memory::reserve(&mut self.slots, more.saturating_sub(free))
    }

    #[inline(always)]
    pub fn add(&mut self, square: Square) -> Result<Tower> {
        check::count("towers", self.count + 1, MAX_TOWERS)?;
        if self.first_free == NONE {
            memory::push(&mut self.slots, Slot { square, generation: 0, next_free: NONE })?;
            self.first_free = self.slots.len() as u32 - 1;
        }
        let index = self.first_free;
        let slot = &mut self.slots[index as usize];
        (slot.square, slot.generation) = (square, slot.generation + 1);
        (self.first_free, self.count) = (slot.next_free, self.count + 1);
        Ok(self.at(index).0)
    }

    /// Frees the slot of a tower that is there.
    pub fn remove(&mut self, index: u32) {
        let slot = &mut self.slots[index as usize];
        slot.generation = slot.generation.wrapping_add(1);
        self.count -= 1;
        // A slot that has run out of generations is left empty, or old handles would work again.
        if slot.generation != 0 {
            slot.next_free = std::mem::replace(&mut self.first_free, index);
        }
    }

    /// Moves a tower that is there.
    pub fn set(&mut self, index: u32, square: Square) {
        self.slots[index as usize].square = square;
    }

    /// A tower that is there.
    #[inline]
    pub fn at(&self, index: u32) -> (Tower, Square) {
        let Slot { square, generation, .. } = self.slots[index as usize];
        (Tower { index, generation }, square)
    }

    #[inline]
    pub fn get(&self, tower: Tower) -> Result<Square> {
        match self.slots.get(tower.index as usize) {
            Some(slot) if slot.generation == tower.generation && slot.generation % 2 == 1 => {
                Ok(slot.square)
            }
            _ => Err(invalid!(
                "the tower handle {} is stale: its tower was removed, or never added here",
                tower.to_bits()
            )),
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = (Tower, Square)> + Clone {
        let slots = (0..self.slots.len() as u32).map(|index| self.at(index));
        slots.filter(|(tower, _)| tower.generation % 2 == 1)
    }
}
