//! Where a cache keeps its entries: in shards, each with its own lock and its own share of the budget.

use std::any::Any;
use std::sync::Arc;

use foldhash::fast::RandomState;
use quick_cache::sync::DefaultLifecycle;
use quick_cache::{OptionsBuilder, Weighter};

use super::patch::Patch;
use crate::Chunk;
use crate::base::spread::slot_of;

/// What an entry costs beside its buffers: its place in the table, and the allocator's headers.
pub(super) const ENTRY_BYTES: usize = 512;
/// The patches that stay whatever the budget: a chunk, those that touch it, and their drafts.
pub(super) const ONE_QUERY: usize = 12;

#[derive(Clone)]
pub(super) enum Entry {
    Patch(Arc<Patch>),
    /// Behind one thin pointer, so that an entry is returned in registers.
    Other(Arc<(Arc<dyn Any + Send + Sync>, usize)>),
}

impl Entry {
    fn bytes(&self) -> usize {
        ENTRY_BYTES
            + match self {
                Self::Patch(patch) => patch.most_bytes(),
                Self::Other(other) => other.1,
            }
    }
}

#[derive(Clone)]
struct Bytes;

impl Weighter<u128, Entry> for Bytes {
    fn weight(&self, _: &u128, entry: &Entry) -> u64 {
        entry.bytes() as u64
    }
}

type Shard = quick_cache::sync::Cache<u128, Entry, Bytes, RandomState>;

/// An entry is named by a chunk and a kind: a [`Stored::KIND`](super::Stored::KIND) in the low byte of a
/// number that tells users of that kind apart.
pub(super) struct Table(Vec<Shard>);

impl Table {
    /// A table of `budget` bytes, in which about `room` patches fit.
    pub fn new(budget: usize, room: usize) -> Self {
        let count = 1 << (room / 128).clamp(1, 16).ilog2();
        let shard = |_| {
            let options = OptionsBuilder::new()
                .shards(1)
                // What is made ahead must last until its first use, among all else that is new.
                .hot_allocation(0.5)
                .estimated_items_capacity(2 * room / count)
                .weight_capacity((budget / count) as u64)
                .build();
            let (hasher, lifecycle) = (RandomState::default(), DefaultLifecycle::default());
            Shard::with_options(options.expect("all options are set"), Bytes, hasher, lifecycle)
        };
        Self((0..count).map(shard).collect())
    }

    /// An entry's shard, and its key there as one number, which is hashed in one step.
    ///
    /// The chunks of any area fill the shards evenly. Dealt at random, some would overflow while the table
    /// was two thirds full.
    #[inline]
    fn place(&self, chunk: Chunk, kind: u64) -> (&Shard, u128) {
        let bits = chunk.bits();
        (&self.0[slot_of(bits, self.0.len())], u128::from(kind) << 64 | u128::from(bits))
    }

    #[inline]
    pub fn get(&self, chunk: Chunk, kind: u64) -> Option<Entry> {
        let (shard, key) = self.place(chunk, kind);
        shard.get(&key)
    }

    pub fn insert(&self, chunk: Chunk, kind: u64, entry: Entry) {
        let ((shard, key), needed) =
            (self.place(chunk, kind), entry.bytes() as u64 * ONE_QUERY as u64);
        if needed > shard.capacity() {
            shard.set_capacity(needed);
        }
        shard.insert(key, entry);
    }

    pub fn remove(&self, chunk: Chunk, kind: u64) {
        let (shard, key) = self.place(chunk, kind);
        shard.remove(&key);
    }

    pub fn clear(&self) {
        self.0.iter().for_each(Shard::clear);
    }

    pub fn bytes(&self) -> usize {
        self.0.iter().map(|shard| shard.weight() as usize).sum()
    }
}
