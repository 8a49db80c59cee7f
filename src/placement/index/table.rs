//! The buckets of one tier, by place.
//!
//! In a large scene a check waits mostly for memory. A general hash map would read a tag first and
//! the bucket only then; here the bucket's address follows from its place alone.

use glam::I64Vec2;

use super::bucket::Bucket;
use super::overflow::Entry;
use crate::base::spread::slot_of;
use crate::{Result, memory};

/// An open-addressed table with linear probing, at most half full.
#[derive(Debug, Default)]
pub(super) struct Table {
    /// None, or a power of two.
    slots: Vec<Bucket>,
    used: usize,
}

impl Table {
    pub fn is_empty(&self) -> bool {
        self.used == 0
    }

    /// Every bucket, and vacant ones.
    pub fn slots(&self) -> &[Bucket] {
        &self.slots
    }

    /// The bucket at `place`, or a vacant one. The table is not empty.
    #[inline(always)]
    pub fn at(&self, place: I64Vec2) -> &Bucket {
        &self.slots[self.find(key(place))]
    }

    /// The slot that a search for `place` reads first. The table is not empty.
    #[inline(always)]
    pub fn first_read(&self, place: I64Vec2) -> &Bucket {
        &self.slots[self.home(key(place))]
    }

    #[inline(always)]
    pub fn insert(&mut self, place: I64Vec2, entry: Entry) -> Result<()> {
        if 2 * self.used >= self.slots.len() {
            self.reserve(self.used + 1)?;
        }
        let slot = self.find(key(place));
        let bucket = &mut self.slots[slot];
        self.used += usize::from(std::mem::replace(&mut bucket.key, key(place)) == 0);
        bucket.insert(entry)
    }

    /// Undoes one `insert`, if there was one.
    pub fn remove(&mut self, place: I64Vec2, entry: Entry) {
        if self.is_empty() || self.at(place).key == 0 {
            return;
        }
        let (mut hole, last) = (self.find(key(place)), self.slots.len() - 1);
        self.slots[hole].remove(entry);
        if !self.slots[hole].is_empty() {
            return;
        }
        (self.slots[hole], self.used) = (Bucket::VACANT, self.used - 1);
        // Each later bucket whose search passes the hole moves back into it.
        let mut slot = (hole + 1) & last;
        while self.slots[slot].key != 0 {
            let behind = |other: usize| slot.wrapping_sub(other) & last;
            if behind(self.home(self.slots[slot].key)) >= behind(hole) {
                self.slots.swap(std::mem::replace(&mut hole, slot), slot);
            }
            slot = (slot + 1) & last;
        }
    }

    /// Makes room for `count` buckets in all.
    #[inline(never)]
    pub fn reserve(&mut self, count: usize) -> Result<()> {
        let slots = (2 * count).next_power_of_two().max(8);
        if slots <= self.slots.len() {
            return Ok(());
        }
        let larger = memory::collect((0..slots).map(|_| Bucket::VACANT))?;
        for bucket in std::mem::replace(&mut self.slots, larger) {
            if bucket.key != 0 {
                let slot = self.find(bucket.key);
                self.slots[slot] = bucket;
            }
        }
        Ok(())
    }

    /// The slot that has `key`, or else the vacant one that it would get.
    #[inline(always)]
    fn find(&self, key: u64) -> usize {
        let mut slot = self.home(key);
        while self.slots[slot].key != key && self.slots[slot].key != 0 {
            slot = (slot + 1) & (self.slots.len() - 1);
        }
        slot
    }

    #[inline(always)]
    fn home(&self, key: u64) -> usize {
        slot_of(key, self.slots.len())
    }
}

/// Never 0. Buckets two billion apart share a key, which costs an exact test and changes no answer.
#[inline(always)]
fn key(place: I64Vec2) -> u64 {
    1 << 63 | (place.x as u64) << 32 | u64::from(place.y as u32)
}
