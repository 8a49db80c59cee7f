//! A priority queue that sorts only as far as a search needs.
//!
//! Keys fall into a ring of narrow buckets, and a bucket gives its newest entries first. So an entry
//! can come out slightly early. A search stays exact by expanding a cell again if its cost drops,
//! and by finishing the bucket that it ends in. Keys beyond the ring wait in a heap.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::{Error, NONE, Result, memory};

const BUCKETS: usize = 1024;
const WORDS: usize = BUCKETS / 64;

#[derive(Debug, Clone, Copy)]
struct Entry {
    key: f64,
    cell: u32,
    /// The next entry of its bucket, or of the free list.
    link: u32,
}

#[derive(Debug)]
pub(super) struct Queue {
    heads: [u32; BUCKETS],
    /// A bit for each bucket that may hold entries.
    used: [u64; WORDS],
    entries: Vec<Entry>,
    free: u32,
    /// Keys are never negative, so their bits sort as they do.
    far: BinaryHeap<Reverse<(u64, u32)>>,
    /// The bucket being emptied.
    cursor: i64,
    /// How many buckets from the cursor on take entries; 0 once the queue is strict.
    span: i64,
    buckets_per_key: f64,
    out_of_memory: bool,
}

impl Default for Queue {
    fn default() -> Self {
        Self {
            heads: [NONE; BUCKETS],
            used: [0; WORDS],
            entries: Vec::new(),
            free: NONE,
            far: BinaryHeap::new(),
            cursor: 0,
            span: 0,
            buckets_per_key: 1.0,
            out_of_memory: false,
        }
    }
}

impl Queue {
    /// Empties the queue, for keys from `least` up in buckets of `width`.
    pub fn reset(&mut self, least: f64, width: f64) {
        for (heads, used) in self.heads.chunks_exact_mut(64).zip(&mut self.used) {
            if std::mem::take(used) != 0 {
                heads.fill(NONE);
            }
        }
        self.entries.clear();
        self.far.clear();
        (self.free, self.span, self.out_of_memory) = (NONE, BUCKETS as i64, false);
        self.buckets_per_key = 1.0 / width.max(f64::MIN_POSITIVE);
        self.cursor = self.bucket(least);
    }

    #[inline(always)]
    fn bucket(&self, key: f64) -> i64 {
        // Adding 2 to the 52nd rounds to a whole number in the low bits. That is quicker than a cast,
        // and keeps the order of keys that are too large for one.
        (key * self.buckets_per_key + (1u64 << 52) as f64).to_bits() as i64
    }

    #[inline(always)]
    pub fn push(&mut self, key: f64, cell: u32) {
        let bucket = self.bucket(key).max(self.cursor);
        if bucket - self.cursor < self.span {
            self.push_near(bucket as usize % BUCKETS, key, cell);
        } else {
            self.push_far(key, cell);
        }
    }

    #[inline(always)]
    fn push_near(&mut self, slot: usize, key: f64, cell: u32) {
        let entry = Entry { key, cell, link: self.heads[slot] };
        self.used[slot / 64] |= 1 << (slot % 64);
        match self.entries.get_mut(self.free as usize) {
            Some(vacant) => {
                self.heads[slot] = self.free;
                self.free = std::mem::replace(vacant, entry).link;
            }
            None => match memory::push(&mut self.entries, entry) {
                Ok(()) => self.heads[slot] = self.entries.len() as u32 - 1,
                Err(_) => self.out_of_memory = true,
            },
        }
    }

    #[inline(never)]
    fn push_far(&mut self, key: f64, cell: u32) {
        match self.far.try_reserve(1) {
            Ok(()) => self.far.push(Reverse((key.to_bits(), cell))),
            Err(_) => self.out_of_memory = true,
        }
    }

    /// Fills `wave` from the lowest bucket, with the cells that `is_fresh(key, cell)` accepts, and
    /// returns how many there are. It returns `None` once no key is left that is at most `limit`.
    #[inline(always)]
    pub fn take(
        &mut self,
        limit: f64,
        wave: &mut [u32],
        mut is_fresh: impl FnMut(f64, u32) -> bool,
    ) -> Option<usize> {
        while self.heads[self.cursor as usize % BUCKETS] == NONE {
            if self.span == 0 {
                let Reverse((bits, cell)) = self.far.pop()?;
                let key = f64::from_bits(bits);
                wave[0] = cell;
                return (key <= limit).then(|| is_fresh(key, cell).into());
            } else if !self.advance() || self.cursor > self.bucket(limit) {
                return None;
            }
        }
        let slot = self.cursor as usize % BUCKETS;
        let (mut head, mut free, mut count) = (self.heads[slot], self.free, 0);
        while let Some(cell) = wave.get_mut(count)
            && let Some(entry) = self.entries.get_mut(head as usize)
        {
            (head, free) = (std::mem::replace(&mut entry.link, free), head);
            *cell = entry.cell;
            count += usize::from(entry.key <= limit && is_fresh(entry.key, entry.cell));
        }
        (self.heads[slot], self.free) = (head, free);
        Some(count)
    }

    /// Moves from the empty bucket at the cursor to the next one in use, if there is one.
    #[inline]
    fn advance(&mut self) -> bool {
        let slot = self.cursor as usize % BUCKETS;
        self.used[slot / 64] &= !(1 << (slot % 64));
        let near = match self.used[slot / 64] >> (slot % 64) {
            0 => (1..=WORDS).find_map(|word| {
                let bits = self.used[(slot / 64 + word) % WORDS];
                (bits != 0).then(|| word * 64 + bits.trailing_zeros() as usize - slot % 64)
            }),
            bits => Some(bits.trailing_zeros() as usize),
        };
        let near = near.map(|ahead| self.cursor + ahead as i64);
        match (near, self.least_far()) {
            (None, None) => return false,
            (Some(near), far) if far.is_none_or(|far| far > near) => self.cursor = near,
            (_, far) => self.fetch_far(far.unwrap_or(self.cursor)),
        }
        true
    }

    #[inline]
    fn least_far(&self) -> Option<i64> {
        self.far.peek().map(|&Reverse((bits, _))| self.bucket(f64::from_bits(bits)))
    }

    /// Moves to `bucket`, and fills it from the heap.
    #[inline(never)]
    fn fetch_far(&mut self, bucket: i64) {
        self.cursor = bucket;
        while self.least_far() == Some(bucket)
            && let Some(Reverse((bits, cell))) = self.far.pop()
        {
            self.push_near(bucket as usize % BUCKETS, f64::from_bits(bits), cell);
        }
    }

    /// From now on gives entries in exact order. A search asks for this when so many cells are
    /// expanded twice that the buckets cost more than they save.
    #[cold]
    pub fn make_strict(&mut self) {
        if std::mem::take(&mut self.span) != 0 {
            for slot in 0..BUCKETS {
                let mut link = std::mem::replace(&mut self.heads[slot], NONE);
                while let Some(&entry) = self.entries.get(link as usize) {
                    self.push_far(entry.key, entry.cell);
                    link = entry.link;
                }
            }
        }
    }

    /// Fails if an entry was lost for want of memory, which voids the search.
    pub fn check(&self) -> Result<()> {
        let bytes = (self.entries.len() + self.far.len()).saturating_mul(2 * size_of::<Entry>());
        if self.out_of_memory { Err(Error::OutOfMemory(bytes)) } else { Ok(()) }
    }
}
