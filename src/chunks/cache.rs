//! What a grid remembers, within a budget of bytes. Eviction changes no answer.

use std::any::Any;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use foldhash::fast::RandomState;
use quick_cache::sync::DefaultLifecycle;
use quick_cache::{OptionsBuilder, Weighter};

use super::patch::Patch;
use crate::Chunk;

/// What an entry costs beside its buffers: its place in the table, and the allocator's headers.
const ENTRY_BYTES: usize = 512;
/// About what a cell of a patch costs.
const CELL_BYTES: usize = 200;
/// The patches that stay whatever the budget: a chunk, those that touch it, and their drafts.
const ONE_QUERY: usize = 12;

/// What a source keeps of an unfinished chunk, for the halos of the chunks round it.
pub(crate) trait Stored: Any + Send + Sync {
    /// Tells apart the things that one source keeps. A patch has 0.
    const KIND: u8;

    fn bytes(&self) -> usize;
}

#[derive(Clone)]
enum Entry {
    Patch(Arc<Patch>),
    Other(Arc<dyn Any + Send + Sync>, usize),
}

impl Entry {
    fn bytes(&self) -> usize {
        ENTRY_BYTES
            + match self {
                Self::Patch(patch) => patch.most_bytes(),
                Self::Other(_, bytes) => *bytes,
            }
    }
}

type Key = (Chunk, u8);

#[derive(Clone)]
struct Bytes;

impl Weighter<Key, Entry> for Bytes {
    fn weight(&self, _: &Key, entry: &Entry) -> u64 {
        entry.bytes() as u64
    }
}

type Table = quick_cache::sync::Cache<Key, Entry, Bytes, RandomState>;

#[derive(Default)]
pub(crate) struct Cache {
    budget: usize,
    /// The cells of the largest chunk known.
    cells: AtomicUsize,
    /// Made on first use: a grid that only makes regions never needs it.
    table: OnceLock<Table>,
    /// The patch of a grid that has only one.
    only: Option<Arc<Patch>>,
}

impl Cache {
    pub const USUAL_BYTES: usize = 64_000_000;

    pub(super) fn new(budget: usize, cells: usize) -> Self {
        Self { budget, cells: cells.into(), ..Self::default() }
    }

    pub(super) fn of_one(patch: Patch) -> Self {
        Self { only: Some(Arc::new(patch)), ..Self::default() }
    }

    /// An empty cache for the same grid.
    pub(super) fn with_budget(&self, budget: usize) -> Self {
        Self { only: self.only.clone(), ..Self::new(budget, self.cells.load(Relaxed)) }
    }

    /// Notes that a chunk has this many cells.
    pub fn expect(&self, cells: usize) {
        self.cells.fetch_max(cells, Relaxed);
    }

    /// About how many patches fit.
    pub fn room(&self) -> usize {
        let patch = self.cells.load(Relaxed).saturating_mul(CELL_BYTES) + 2 * ENTRY_BYTES;
        (self.budget / patch).clamp(ONE_QUERY, 1 << 20)
    }

    pub(super) fn bytes(&self) -> usize {
        self.table.get().map_or(0, |table| table.weight() as usize)
    }

    fn insert(&self, key: Key, entry: Entry) {
        let table = self.table.get_or_init(|| {
            // Each shard has its own lock and its own share of the budget, which must hold many chunks.
            let shards = 1 << (self.room() / 64).clamp(1, 16).ilog2();
            let options = OptionsBuilder::new()
                .shards(shards)
                .estimated_items_capacity(2 * self.room())
                .weight_capacity((self.budget / shards * shards) as u64)
                .build();
            Table::with_options(
                options.expect("all options are set"),
                Bytes,
                RandomState::default(),
                DefaultLifecycle::default(),
            )
        });
        let needed = (entry.bytes() as u64) * (ONE_QUERY * table.num_shards()) as u64;
        if needed > table.capacity() {
            table.set_capacity(needed);
        }
        table.insert(key, entry);
    }

    #[inline]
    pub(super) fn patch(&self, chunk: Chunk) -> Option<Arc<Patch>> {
        let Some(table) = self.table.get() else { return self.only.clone() };
        if let Entry::Patch(patch) = table.get(&(chunk, 0))? { Some(patch) } else { None }
    }

    pub(super) fn keep_patch(&self, patch: &Arc<Patch>) {
        self.insert((patch.chunk(), 0), Entry::Patch(Arc::clone(patch)));
    }

    pub fn get<T: Stored>(&self, chunk: Chunk) -> Option<Arc<T>> {
        let Entry::Other(stored, _) = self.table.get()?.get(&(chunk, T::KIND))? else {
            return None;
        };
        stored.downcast().ok()
    }

    pub fn keep<T: Stored>(&self, chunk: Chunk, stored: T) -> Arc<T> {
        let stored = Arc::new(stored);
        self.insert((chunk, T::KIND), Entry::Other(stored.clone(), stored.bytes()));
        stored
    }
}
