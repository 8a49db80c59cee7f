//! What an infinite grid remembers, within a budget of bytes. Eviction changes no answer.

use std::sync::{Arc, OnceLock};

use foldhash::fast::RandomState;
use quick_cache::sync::DefaultLifecycle;
use quick_cache::{OptionsBuilder, Weighter};

use super::custom::Piece;
use super::{OrganicOptions, Patch};
use crate::Chunk;

/// What an entry costs beside its buffers: its place in the table, and the allocator's headers.
const ENTRY_BYTES: usize = 512;

/// A chunk is kept relaxed, and also as it was before, for the halos of the chunks round it.
#[derive(Clone)]
enum Entry {
    Patch(Arc<Patch>),
    Layout(Arc<Vec<u32>>),
    Piece(Arc<Piece>),
}

/// A chunk, and whether the entry is its patch.
type Key = (Chunk, bool);

#[derive(Clone)]
struct Bytes;

impl Weighter<Key, Entry> for Bytes {
    fn weight(&self, _: &Key, entry: &Entry) -> u64 {
        let bytes = match entry {
            Entry::Patch(patch) => patch.most_bytes(),
            Entry::Layout(words) => size_of_val(&words[..]),
            Entry::Piece(piece) => piece.bytes(),
        };
        (bytes + ENTRY_BYTES) as u64
    }
}

type Table = quick_cache::sync::Cache<Key, Entry, Bytes, RandomState>;

pub struct Cache {
    budget: usize,
    /// About how many patches fit in the budget.
    room: usize,
    /// Made on first use: a grid that only makes regions never needs it.
    table: OnceLock<Table>,
}

impl Cache {
    pub fn new(options: &OrganicOptions) -> Self {
        let room =
            options.cache_bytes as u128 / (200 * options.least_cells() + 2 * ENTRY_BYTES as u128);
        Self {
            budget: options.cache_bytes,
            room: room.clamp(1, 1 << 20) as usize,
            table: OnceLock::new(),
        }
    }

    fn keep(&self, key: Key, entry: Entry) {
        let table = self.table.get_or_init(|| {
            // Each shard has its own lock and its own share of the budget, which must hold many chunks.
            let shards = 1 << (self.room / 64).clamp(1, 16).ilog2();
            let budget = (self.budget / shards * shards) as u64;
            let options = OptionsBuilder::new()
                .shards(shards)
                .estimated_items_capacity(2 * self.room)
                .weight_capacity(budget)
                .build();
            Table::with_options(
                options.expect("all options are set"),
                Bytes,
                RandomState::default(),
                DefaultLifecycle::default(),
            )
        });
        table.insert(key, entry);
    }

    #[inline]
    fn get(&self, key: Key) -> Option<Entry> {
        self.table.get()?.get(&key)
    }

    pub fn room(&self) -> usize {
        self.room
    }

    pub fn bytes(&self) -> usize {
        self.table.get().map_or(0, |table| table.weight() as usize)
    }

    #[inline]
    pub fn patch(&self, chunk: Chunk) -> Option<Arc<Patch>> {
        if let Entry::Patch(patch) = self.get((chunk, true))? { Some(patch) } else { None }
    }

    pub fn layout(&self, chunk: Chunk) -> Option<Arc<Vec<u32>>> {
        if let Entry::Layout(words) = self.get((chunk, false))? { Some(words) } else { None }
    }

    pub fn piece(&self, chunk: Chunk) -> Option<Arc<Piece>> {
        if let Entry::Piece(piece) = self.get((chunk, false))? { Some(piece) } else { None }
    }

    pub fn keep_patch(&self, patch: Patch) -> Arc<Patch> {
        let patch = Arc::new(patch);
        self.keep((patch.chunk(), true), Entry::Patch(Arc::clone(&patch)));
        patch
    }

    pub fn keep_layout(&self, chunk: Chunk, words: Vec<u32>) {
        self.keep((chunk, false), Entry::Layout(Arc::new(words)));
    }

    pub fn keep_piece(&self, chunk: Chunk, piece: Piece) -> Arc<Piece> {
        let piece = Arc::new(piece);
        self.keep((chunk, false), Entry::Piece(Arc::clone(&piece)));
        piece
    }
}
