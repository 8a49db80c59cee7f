//! Streaming that also makes the chunks, ahead of the camera and off its thread.

use std::collections::VecDeque;
use std::fmt;
use std::sync::Arc;

use glam::DVec3;

use super::grid::Grid;
use super::heading::Heading;
use super::patch::Patch;
use super::stream::Streamer;
use super::workshop::{FRONT, Order, Workshop};
use crate::{Chunk, Result, memory};

/// How many chunks one [update](Loader::update) hands over.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Pace {
    /// Up to this many of those that the workers have ready. With one [thread](crate::threads) there
    /// are no workers, and the update makes up to this many itself.
    AtMost(usize),
    /// This many, or all that are in range. The update makes those that are not ready.
    Wait(usize),
}

/// A [`Streamer`] that hands over finished chunks. The library's workers make them, and those that
/// lie ahead of the camera, so that a frame does not wait.
///
/// ```
/// use quadrille::glam::DVec3;
/// use quadrille::grid::{Loader, OrganicGrid, Pace};
///
/// let mut loader = Loader::new(OrganicGrid::new(7));
/// loader.update(DVec3::ZERO, 10.0, Pace::Wait(usize::MAX))?;
/// for (chunk, patch) in loader.entered() {
///     assert_eq!(patch.chunk(), chunk);
/// }
/// assert_eq!(loader.pending(), 0);
/// # Ok::<(), quadrille::Error>(())
/// ```
pub struct Loader<T = Arc<Patch>> {
    grid: Grid,
    streamer: Streamer,
    workshop: Arc<Workshop<T>>,
    /// The chunks in range that were not handed over, in the order that they came into range.
    pending: VecDeque<Chunk>,
    /// Where the camera was when the workers were last told its course.
    planned: Option<Heading>,
    stale: Vec<Chunk>,
    entered: Vec<(Chunk, T)>,
    left: Vec<Chunk>,
    /// Whether `left` is from an update that failed, and so was never read.
    failed: bool,
}

impl Loader {
    /// A loader of patches, with no chunk in range.
    pub fn new(grid: impl Into<Grid>) -> Self {
        Self::with(grid, |_, patch| Ok(patch))
    }
}

impl<T: Send + 'static> Loader<T> {
    /// A loader of what `finish` makes of each patch, such as an engine's buffers. It is called on
    /// any thread, and never after the loader is dropped.
    pub fn with(
        grid: impl Into<Grid>,
        finish: impl Fn(Chunk, Arc<Patch>) -> Result<T> + Send + Sync + 'static,
    ) -> Self {
        let grid = grid.into();
        let workshop = Workshop::new(grid.clone(), Box::new(finish));
        let (streamer, pending, planned, stale, entered, left, failed) = Default::default();
        Self { grid, streamer, workshop, pending, planned, stale, entered, left, failed }
    }

    /// Moves the camera, as [`Streamer::update_over`] does, and hands over some of the chunks in
    /// range. If that fails it hands over none, and the next update tells of all changes.
    pub fn update(&mut self, camera: DVec3, range: f64, pace: Pace) -> Result<()> {
        self.entered.clear();
        if !std::mem::replace(&mut self.failed, true) {
            self.left.clear();
        }
        self.follow(camera, range)?;
        let (Pace::AtMost(most) | Pace::Wait(most)) = pace;
        let wait = matches!(pace, Pace::Wait(_));
        if !wait && !self.workshop.start(&self.grid) && !self.pending.is_empty() {
            self.workshop.work(most);
        }
        self.hand_over(most, wait)?;
        if wait {
            self.workshop.start(&self.grid);
        }
        self.failed = false;
        Ok(())
    }

    /// Takes the chunks that the last update handed over. Deal with those that [`left`](Self::left)
    /// first.
    pub fn entered(&mut self) -> impl ExactSizeIterator<Item = (Chunk, T)> {
        self.entered.drain(..)
    }

    /// The chunks that were handed over once, and went out of range at the last update.
    pub fn left(&self) -> &[Chunk] {
        if self.failed { &[] } else { &self.left }
    }

    /// How many chunks are in range and not yet handed over.
    pub fn pending(&self) -> usize {
        self.pending.len()
    }

    /// Makes `chunks` anew, as after sculpting. Those that were handed over all enter again at the
    /// next update, whatever its pace, so that no seam opens between them.
    pub fn refresh(&mut self, chunks: &[Chunk]) -> Result<()> {
        let home = |chunk: &Chunk| self.grid.layout.home(*chunk).unwrap_or(*chunk);
        let mut homes = memory::collect(chunks.iter().map(home))?;
        homes.sort_unstable();
        let changed = |chunk: &Chunk| homes.binary_search(&home(chunk)).is_ok();
        let orders = &mut *self.workshop.orders();
        for (chunk, _) in orders.in_range.iter().filter(|&(chunk, &shown)| shown && changed(chunk))
        {
            memory::push(&mut self.stale, *chunk)?;
        }
        for (chunk, order) in orders.by_chunk.iter_mut().filter(|(chunk, _)| changed(chunk)) {
            *order = Order::Waiting;
            orders.urgent.push_back(*chunk);
        }
        Ok(())
    }

    /// Brings the orders up to date with the camera.
    fn follow(&mut self, camera: DVec3, range: f64) -> Result<()> {
        self.streamer.follow(&self.grid, camera, range)?;
        let (entered, left) = (self.streamer.entered(), self.streamer.left());
        let orders = &mut *self.workshop.orders();
        memory::reserve(&mut self.left, left.len())?;
        memory::reserve_table(&mut orders.in_range, entered.len())?;
        memory::reserve_table(&mut orders.by_chunk, entered.len())?;
        let mut dropped = false;
        for chunk in left {
            match orders.in_range.remove(chunk) {
                Some(true) => self.left.push(*chunk),
                _ => dropped |= orders.by_chunk.remove(chunk).is_some(),
            }
        }
        if dropped {
            self.pending.retain(|chunk| orders.in_range.contains_key(chunk));
            orders.urgent.retain(|chunk| orders.in_range.contains_key(chunk));
        }
        for &chunk in entered {
            orders.in_range.insert(chunk, false);
            self.pending.push_back(chunk);
            if let Order::Waiting = orders.by_chunk.entry(chunk).or_insert(Order::Waiting) {
                orders.urgent.push_back(chunk);
            }
        }
        let width = self.grid.chunk_width();
        let moved = |now: &Heading| {
            let far = |last: Heading| last.from.distance(now.from) > Heading::LEAD * width / 2.0;
            self.planned.is_none_or(|last| far(last) || last.toward.dot(now.toward) < 0.7)
        };
        if let Some(heading) = self.streamer.heading().filter(moved) {
            (self.planned, orders.course) = (Some(heading), Some((heading, range)));
        }
        Ok(())
    }

    fn hand_over(&mut self, most: usize, wait: bool) -> Result<()> {
        let mut orders = self.workshop.orders();
        self.stale.retain(|chunk| orders.in_range.get(chunk) == Some(&true));
        self.stale.sort_unstable();
        self.stale.dedup();
        let (mut chosen, mut missing) = (Vec::new(), memory::copy(&self.stale)?);
        let looked_at = self.pending.len().min(most.saturating_add(FRONT));
        for &chunk in self.pending.range(..looked_at) {
            let Some(order) = orders.by_chunk.get_mut(&chunk).filter(|_| chosen.len() < most)
            else {
                break;
            };
            if matches!(order, Order::Ready((patch, _)) if !self.grid.cache().is_current(patch)) {
                *order = Order::Failed;
            }
            match order {
                Order::Ready(_) => {}
                Order::Waiting | Order::Taken(_) if !wait => continue,
                // No worker takes it up, or delivers it, while it is made here.
                _ => {
                    *order = Order::Failed;
                    memory::push(&mut missing, chunk)?;
                }
            }
            memory::push(&mut chosen, chunk)?;
        }
        drop(orders);
        if chosen.is_empty() && missing.is_empty() {
            return Ok(());
        }
        memory::reserve(&mut self.entered, self.stale.len() + chosen.len())?;
        let mut made = self.workshop.make(&missing)?.into_iter();
        self.entered
            .extend(self.stale.drain(..).zip(&mut made).map(|(chunk, (_, it))| (chunk, it)));
        let mut orders = self.workshop.orders();
        for chunk in chosen {
            let ready = match orders.by_chunk.remove(&chunk) {
                Some(Order::Ready(ready)) => Some(ready),
                _ => made.next(),
            };
            if let Some((patch, finished)) = ready {
                // It may have waited long, and the game will now ask about its cells.
                self.grid.cache().keep_patch(&patch);
                self.entered.push((chunk, finished));
            }
            orders.in_range.insert(chunk, true);
        }
        // Only the front has changed, however many are pending.
        let mut kept = looked_at;
        for at in (0..looked_at).rev() {
            if !orders.in_range[&self.pending[at]] {
                kept -= 1;
                self.pending.swap(at, kept);
            }
        }
        self.pending.drain(..kept);
        Ok(())
    }
}

/// Waits for the batches that workers have begun.
impl<T> Drop for Loader<T> {
    fn drop(&mut self) {
        self.workshop.close();
    }
}

impl<T> fmt::Debug for Loader<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Loader").field("pending", &self.pending.len()).finish_non_exhaustive()
    }
}
