//! Making a loader's chunks in batches, on the workers or on the caller's thread.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, RwLock};

use foldhash::HashMap;

use super::grid::{Grid, Keep};
use super::heading::Heading;
use super::patch::Patch;
use crate::base::gather::gather;
use crate::threads::{self, lock};
use crate::{Chunk, Result, memory};

/// Cells in a worker's batch: wide beside their halo, and yet done in a few milliseconds.
const BATCH_CELLS: u128 = 12_000;
/// A batch is chosen from this many of the first orders.
pub(super) const FRONT: usize = 512;

pub(super) type Finish<T> = Box<dyn Fn(Chunk, Arc<Patch>) -> Result<T> + Send + Sync>;
/// A chunk's patch, and what was made of it.
pub(super) type Made<T> = (Arc<Patch>, T);

pub(super) enum Order<T> {
    Waiting,
    /// By the batch with this number.
    Taken(u64),
    Ready(Made<T>),
    /// The caller makes it again, and so sees the error or the panic on its own thread.
    Failed,
}

pub(super) struct Orders<T> {
    pub by_chunk: HashMap<Chunk, Order<T>>,
    /// The chunks in range, and whether each was handed over.
    pub in_range: HashMap<Chunk, bool>,
    /// The camera's heading and range, until a worker has ordered the chunks ahead of it.
    pub course: Option<(Heading, f64)>,
    /// Chunks in range, and those ahead of it. Both may list chunks that wait no longer.
    pub urgent: VecDeque<Chunk>,
    ahead: VecDeque<Chunk>,
    batches: u64,
    workers: usize,
}

impl<T> Orders<T> {
    fn waits(&self, chunk: Chunk) -> bool {
        matches!(self.by_chunk.get(&chunk), Some(Order::Waiting))
    }

    /// Takes the first order and up to `most` in all, from those that lie nearest to it.
    fn take(&mut self, grid: &Grid, most: usize) -> Result<(Vec<Chunk>, u64)> {
        let mut front = memory::with_capacity(2 * FRONT)?;
        for ahead in [false, true] {
            let mut queue = std::mem::take(if ahead { &mut self.ahead } else { &mut self.urgent });
            while queue.pop_front_if(|chunk| !self.waits(*chunk)).is_some() {}
            let waiting = queue.iter().take(FRONT).filter(|&&chunk| self.waits(chunk));
            front.extend(waiting.map(|&chunk| (ahead, 0.0, chunk)));
            *(if ahead { &mut self.ahead } else { &mut self.urgent }) = queue;
        }
        let Some(&(.., first)) = front.first() else { return Ok((Vec::new(), 0)) };
        front.iter_mut().for_each(|it| it.1 = grid.layout.place(it.2, first).length_squared());
        front.sort_unstable_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        let mut batch = memory::with_capacity(most.min(front.len()))?;
        self.batches += 1;
        for (.., chunk) in front {
            if batch.len() < most && self.waits(chunk) {
                self.by_chunk.insert(chunk, Order::Taken(self.batches));
                batch.push(chunk);
            }
        }
        Ok((batch, self.batches))
    }
}

/// What a loader shares with its workers.
pub(super) struct Workshop<T> {
    /// Read throughout a batch, so that closing waits for it.
    tools: RwLock<Option<(Grid, Finish<T>)>>,
    orders: Mutex<Orders<T>>,
}

impl<T> Workshop<T> {
    pub fn orders(&self) -> MutexGuard<'_, Orders<T>> {
        lock(&self.orders)
    }

    /// After this no worker calls, holds or drops anything of the user's.
    pub fn close(&self) {
        self.orders().by_chunk.clear();
        *self.tools.write().unwrap_or_else(PoisonError::into_inner) = None;
        // A worker may have ordered and made some more.
        self.orders().by_chunk.clear();
    }
}

impl<T: Send + 'static> Workshop<T> {
    pub fn new(grid: Grid, finish: Finish<T>) -> Arc<Self> {
        let (by_chunk, in_range, course, urgent, ahead) = Default::default();
        let orders = Orders { by_chunk, in_range, course, urgent, ahead, batches: 0, workers: 0 };
        Arc::new(Self { tools: Some((grid, finish)).into(), orders: orders.into() })
    }

    /// Makes `chunks` now, on all threads.
    pub fn make(&self, chunks: &[Chunk]) -> Result<Vec<Made<T>>> {
        let tools = self.tools.read().unwrap_or_else(PoisonError::into_inner);
        tools.as_ref().map_or(Ok(Vec::new()), |tools| make(tools, chunks))
    }

    /// If the camera has a new course, orders the chunks ahead of it, nearest first, in place of those
    /// that were. The orders are locked only briefly, since a frame may be waiting for them.
    fn order_ahead(&self, grid: &Grid) -> Result<()> {
        let Some((heading, range)) = self.orders().course.take() else { return Ok(()) };
        let center = |chunk: &Chunk| grid.chunk_point(*chunk);
        let (lead, mut passed) = (Heading::LEAD * grid.chunk_width(), Vec::new());
        let mut ahead = grid.in_the_way(heading, lead, (heading.from, range), |_| false)?;
        ahead.sort_by_cached_key(|chunk| center(chunk).distance_squared(heading.from).to_bits());
        let mut locked = self.orders();
        let Orders { by_chunk, in_range, .. } = &mut *locked;
        memory::reserve(&mut passed, by_chunk.len())?;
        passed
            .extend(by_chunk.extract_if(|it, _| {
                !heading.meets(center(it), lead) && !in_range.contains_key(it)
            }));
        ahead.retain(|chunk| !in_range.contains_key(chunk));
        memory::reserve_table(by_chunk, ahead.len())?;
        ahead.retain(|&it| matches!(by_chunk.entry(it).or_insert(Order::Waiting), Order::Waiting));
        locked.ahead = ahead.into();
        drop(locked);
        Ok(())
    }

    /// Makes one batch of at most `most` orders, and says whether there were any.
    pub fn work(&self, most: usize) -> bool {
        let tools = self.tools.read().unwrap_or_else(PoisonError::into_inner);
        let Some(tools) = &*tools else { return false };
        // Without memory for that, chunks are made only when they come into range.
        let _ = self.order_ahead(&tools.0);
        let Ok((batch, number)) = self.orders().take(&tools.0, most) else { return false };
        let made = catch_unwind(AssertUnwindSafe(|| make(tools, &batch)));
        let mut made = made.ok().and_then(Result::ok).into_iter().flatten();
        let mut orders = self.orders();
        for chunk in &batch {
            let result = made.next().map_or(Order::Failed, Order::Ready);
            match orders.by_chunk.get_mut(chunk) {
                Some(order) if matches!(*order, Order::Taken(by) if by == number) => {
                    *order = result
                }
                _ => {}
            }
        }
        !batch.is_empty()
    }

    /// Sets as many workers going as the orders can keep busy. False if there are none to be had.
    pub fn start(self: &Arc<Self>, grid: &Grid) -> bool {
        let most = BATCH_CELLS.div_ceil(grid.source.least_cells().max(1)) as usize;
        let mut orders = self.orders();
        let batches = (orders.urgent.len() + orders.ahead.len())
            .div_ceil(most)
            .max(orders.course.iter().len());
        while orders.workers < batches.min(threads::count() - 1) {
            let workshop = Arc::clone(self);
            let step = move |go_on: bool| {
                let worked = go_on && workshop.work(most);
                workshop.orders().workers -= usize::from(!worked);
                worked
            };
            if !threads::in_background(step) {
                break;
            }
            orders.workers += 1;
        }
        orders.workers > 0 || batches == 0
    }
}

fn make<T: Send>((grid, finish): &(Grid, Finish<T>), chunks: &[Chunk]) -> Result<Vec<Made<T>>> {
    let patches = grid.fetch(chunks, Keep::Asked)?;
    let patches = memory::collect(chunks.iter().copied().zip(patches))?;
    gather(&patches, 4, |(chunk, patch)| {
        Ok((Arc::clone(patch), finish(*chunk, Arc::clone(patch))?))
    })
}
