//! What a grid remembers, within a budget of bytes. Eviction changes no answer.

use std::any::Any;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock, PoisonError, RwLock, Weak};

use super::heading::Heading;
use super::patch::Patch;
use super::table::{ENTRY_BYTES, Entry, ONE_QUERY, Table};
use crate::threads::lock;
use crate::{Chunk, Result};

/// About what a cell of a patch costs.
const CELL_BYTES: usize = 200;

/// What a source keeps of an unfinished chunk, for the halos of the chunks round it.
pub(crate) trait Stored: Any + Send + Sync {
    /// Tells apart the things that one source keeps. A patch has 0.
    const KIND: u8;

    fn bytes(&self) -> usize;

    /// The [epoch](Cache::epoch) in which it was begun, if edits can outdate it.
    fn epoch(&self) -> Option<u64> {
        None
    }
}

/// The caches of one grid and of its copies with other budgets. An edit reaches them all.
#[derive(Default)]
struct Family {
    epoch: RwLock<u64>,
    tables: Mutex<Vec<Weak<Table>>>,
}

#[derive(Default)]
pub(crate) struct Cache {
    family: Arc<Family>,
    budget: usize,
    /// The cells of the largest chunk known.
    cells: AtomicUsize,
    /// Made on first use: a grid that only makes regions never needs it.
    table: OnceLock<Arc<Table>>,
    /// The patch of a grid that has only one.
    only: Option<Arc<Patch>>,
    /// That of the streamer which moved last.
    heading: Mutex<Option<Heading>>,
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
        let (only, family) = (self.only.clone(), Arc::clone(&self.family));
        Self { only, family, ..Self::new(budget, self.cells.load(Relaxed)) }
    }

    pub(super) fn budget(&self) -> usize {
        self.budget
    }

    /// How often the grid has been edited. What was begun in an earlier epoch is not kept.
    pub fn epoch(&self) -> u64 {
        *self.family.epoch.read().unwrap_or_else(PoisonError::into_inner)
    }

    /// Makes an edit, and forgets the patches of `chunks` and their `T`; without a list, everything.
    pub fn outdate<T: Stored>(
        &self,
        chunks: Option<&[Chunk]>,
        edit: impl FnOnce() -> Result<()>,
    ) -> Result<()> {
        let mut epoch = self.family.epoch.write().unwrap_or_else(PoisonError::into_inner);
        edit()?;
        *epoch += 1;
        for table in lock(&self.family.tables).iter().filter_map(Weak::upgrade) {
            match chunks {
                None => table.clear(),
                Some(chunks) => chunks.iter().for_each(|&chunk| {
                    table.remove(chunk, 0);
                    table.remove(chunk, T::KIND.into());
                }),
            }
        }
        Ok(())
    }

    /// Whether no edit has changed a patch since it was begun, as far as is known.
    pub(super) fn is_current(&self, patch: &Arc<Patch>) -> bool {
        patch.epoch.is_none_or(|epoch| epoch == self.epoch())
            || self.patch(patch.chunk()).is_some_and(|kept| Arc::ptr_eq(&kept, patch))
    }

    pub(super) fn heading(&self) -> Option<Heading> {
        *lock(&self.heading)
    }

    pub(super) fn set_heading(&self, heading: Option<Heading>) {
        *lock(&self.heading) = heading;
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
        self.table.get().map_or(0, |table| table.bytes())
    }

    fn insert(&self, chunk: Chunk, kind: u64, entry: Entry, begun: Option<u64>) {
        // No edit can come between the check and the insertion while this is held.
        let now = begun.map(|_| self.family.epoch.read().unwrap_or_else(PoisonError::into_inner));
        if now.as_deref() != begun.as_ref() {
            return;
        }
        let table = self.table.get_or_init(|| {
            let table = Arc::new(Table::new(self.budget, self.room()));
            let mut tables = lock(&self.family.tables);
            tables.retain(|table| table.strong_count() > 0);
            tables.push(Arc::downgrade(&table));
            table
        });
        table.insert(chunk, kind, entry);
    }

    #[inline]
    pub(super) fn patch(&self, chunk: Chunk) -> Option<Arc<Patch>> {
        if self.only.is_some() {
            return self.only.clone();
        }
        let found = self.table.get()?.get(chunk, 0)?;
        if let Entry::Patch(patch) = found { Some(patch) } else { None }
    }

    pub(super) fn keep_patch(&self, patch: &Arc<Patch>) {
        self.insert(patch.chunk(), 0, Entry::Patch(Arc::clone(patch)), patch.epoch);
    }

    pub fn get<T: Stored>(&self, chunk: Chunk) -> Option<Arc<T>> {
        self.get_for(0, chunk)
    }

    pub fn keep<T: Stored>(&self, chunk: Chunk, stored: T) -> Arc<T> {
        self.keep_for(0, chunk, stored)
    }

    /// As [`get`](Self::get), where many users each keep a `T` of their own.
    pub fn get_for<T: Stored>(&self, user: u64, chunk: Chunk) -> Option<Arc<T>> {
        match self.table.get()?.get(chunk, user << 8 | u64::from(T::KIND))? {
            Entry::Other(other) => Arc::clone(&other.0).downcast().ok(),
            Entry::Patch(_) => None,
        }
    }

    pub fn keep_for<T: Stored>(&self, user: u64, chunk: Chunk, stored: T) -> Arc<T> {
        let (stored, kind) = (Arc::new(stored), user << 8 | u64::from(T::KIND));
        self.insert(
            chunk,
            kind,
            Entry::Other(Arc::new((stored.clone(), stored.bytes()))),
            stored.epoch(),
        );
        stored
    }
}
