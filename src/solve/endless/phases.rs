//! Solving chunks phase by phase, and keeping what each phase gave.

use std::sync::Arc;

use foldhash::fast::RandomState;
use quick_cache::Weighter;
use quick_cache::sync::{Cache, DefaultLifecycle};

use super::block::{Block, Part};
use super::cut::{Cut, Key, PHASES, touching};
use super::options::Setting;
use crate::chunks::Grid;
use crate::{Chunk, Result, memory, threads};

pub(super) type Variants = Arc<Vec<u32>>;

/// A chunk after a phase.
#[derive(Clone)]
struct Solved {
    variants: Variants,
    /// The chunks that have changed under it since. Only the blocks that lie in those need solving again.
    stale: Key,
}

#[derive(Clone)]
struct Bytes;

impl Weighter<(Chunk, usize), Solved> for Bytes {
    fn weight(&self, _: &(Chunk, usize), solved: &Solved) -> u64 {
        208 + 4 * solved.variants.len() as u64
    }
}

pub(super) struct Phases {
    pub grid: Grid,
    pub setting: Setting,
    cache: Cache<(Chunk, usize), Solved, Bytes, RandomState>,
}

impl Phases {
    /// It keeps up to `bytes` of solved chunks.
    pub fn new(grid: &Grid, setting: Setting, bytes: usize) -> Self {
        // A grid that is one mesh is solved whole, which is too dear to do for each question.
        let (chunks, bytes) = match touching(grid, Chunk::ORIGIN).is_empty() {
            true => (1, u64::MAX >> 8),
            false => ((bytes / 1024).clamp(1, 1 << 16), (bytes as u64).min(u64::MAX >> 8)),
        };
        let cache =
            Cache::with(chunks, bytes, Bytes, RandomState::default(), DefaultLifecycle::default());
        Self { grid: grid.clone(), setting, cache }
    }

    /// Notes a change in a chunk, and gives the chunks that it may reach by the last phase.
    pub fn mark_stale(&mut self, chunk: Chunk) -> Vec<Chunk> {
        let mut chunks = vec![chunk];
        for phase in 0..PHASES {
            let changed = chunks.clone();
            if phase > 0 {
                chunks = self.widened(&chunks);
            }
            for &chunk in &chunks {
                if let Some((key, Solved { variants, stale })) = self.cache.remove(&(chunk, phase))
                {
                    let near = touching(&self.grid, chunk).into_iter().chain([chunk]);
                    let stale =
                        near.filter(|it| stale.contains(it) || changed.contains(it)).collect();
                    self.cache.insert(key, Solved { variants, stale });
                }
            }
        }
        chunks
    }

    /// Some chunks and those that touch them, in rising order.
    pub fn widened(&self, chunks: &[Chunk]) -> Vec<Chunk> {
        let ring = chunks.iter().flat_map(|&it| touching(&self.grid, it));
        distinct(ring.chain(chunks.iter().copied()).collect())
    }

    pub fn known(&self, chunk: Chunk, phase: usize) -> Option<Variants> {
        let fresh = self.cache.get(&(chunk, phase)).filter(|solved| solved.stale.is_empty());
        fresh.map(|solved| solved.variants)
    }

    pub fn keep(&self, chunk: Chunk, phase: usize, variants: Variants) {
        self.cache.insert((chunk, phase), Solved { variants, stale: Key::new() });
    }

    pub fn forget(&self, chunk: Chunk, phase: usize) {
        self.cache.remove(&(chunk, phase));
    }

    /// Chunks as they are after a phase.
    pub fn after(&self, phase: usize, chunks: &[Chunk]) -> Result<Vec<Variants>> {
        let known = memory::collect(chunks.iter().map(|&it| self.known(it, phase).ok_or(it)))?;
        let mut missing = Vec::new();
        for &chunk in known.iter().filter_map(|it| it.as_ref().err()) {
            memory::push(&mut missing, chunk)?;
        }
        let missing = distinct(missing);
        let made = if missing.is_empty() { Vec::new() } else { self.solve(phase, &missing)? };
        for (&chunk, variants) in missing.iter().zip(made.iter().cloned()) {
            self.keep(chunk, phase, variants);
        }
        let new = |chunk| Arc::clone(&made[missing.partition_point(|&other| other < chunk)]);
        memory::collect(known.into_iter().map(|variants| variants.unwrap_or_else(new)))
    }

    /// Solves the blocks of one phase that reach some chunks, which are in rising order.
    fn solve(&self, phase: usize, chunks: &[Chunk]) -> Result<Vec<Variants>> {
        if phase > 0 && chunks.iter().all(|&chunk| touching(&self.grid, chunk).is_empty()) {
            return self.after(0, chunks);
        }
        let old = memory::collect(chunks.iter().map(|&chunk| self.cache.get(&(chunk, phase))))?;
        let is_due = |at: usize, key: &Key| {
            old[at].as_ref().is_none_or(|old| key.iter().any(|chunk| old.stale.contains(chunk)))
        };
        let mut needed = memory::with_capacity(9 * chunks.len())?;
        needed.extend(chunks);
        let new = chunks.iter().zip(&old).filter(|it| phase > 0 && it.1.is_none());
        needed.extend(new.flat_map(|it| touching(&self.grid, *it.0)));
        let mut parts = self.parts(phase, &distinct(needed))?;
        let find = |parts: &[Part], chunk: &Chunk| {
            parts.binary_search_by_key(chunk, |part| part.patch.chunk())
        };

        let (mut keys, mut more) = (Vec::new(), Vec::new());
        for (at, chunk) in chunks.iter().enumerate() {
            let own = &parts[find(&parts, chunk).unwrap_or_default()];
            for key in own.cut.keys.iter().filter(|key| is_due(at, key)) {
                memory::push(&mut keys, key.clone())?;
                let mut absent = key.iter().filter(|chunk| find(&parts, chunk).is_err());
                absent.try_for_each(|&chunk| memory::push(&mut more, chunk))?;
            }
        }
        let mut more = self.parts(phase, &distinct(more))?;
        memory::reserve(&mut parts, more.len())?;
        parts.append(&mut more);
        parts.sort_unstable_by_key(|part| part.patch.chunk());
        let part = |chunk: &Chunk| &parts[find(&parts, chunk).unwrap_or_default()];
        let blocks = in_parallel(&distinct(keys), |key| {
            Block::new(&self.setting, key, &key.iter().map(part).collect::<Vec<_>>())?.solve(phase)
        })?;

        let mut solved = memory::with_capacity(chunks.len())?;
        for (at, Part { patch, cut, variants }) in chunks.iter().map(part).enumerate() {
            let (mut variants, cells) = (memory::copy(variants)?, patch.mesh().cell_count());
            if let Some(old) = &old[at] {
                let kept =
                    (0..variants.len()).filter(|it| !is_due(at, cut.key((it % cells) as u32)));
                kept.for_each(|place| variants[place] = old.variants[place]);
            }
            solved.push(variants);
        }
        for run in blocks.iter().flat_map(|block| block.chunk_by(|a, b| a.0 == b.0)) {
            if let Ok(at) = chunks.binary_search(&run[0].0) {
                run.iter().for_each(|&(_, place, variant)| solved[at][place] = variant);
            }
        }
        memory::collect(solved.into_iter().map(Arc::new))
    }

    /// Chunks as a phase finds them. Past the last phase, they are not cut.
    pub fn parts(&self, phase: usize, chunks: &[Chunk]) -> Result<Vec<Part>> {
        let before = phase.checked_sub(1).map(|phase| self.after(phase, chunks)).transpose()?;
        let patches = memory::collect(self.grid.patches(chunks)?.into_iter().enumerate())?;
        in_parallel(&patches, |(at, patch)| {
            let variants = match &before {
                Some(before) => Arc::clone(&before[*at]),
                None => Arc::new(self.setting.plain(patch)?),
            };
            let cut = Cut::new(&self.grid, patch, phase % PHASES)?;
            Ok(Part { patch: Arc::clone(patch), cut, variants })
        })
    }
}

pub(super) fn distinct<T: Ord>(mut items: Vec<T>) -> Vec<T> {
    items.sort_unstable();
    items.dedup();
    items
}

fn in_parallel<T: Sync, U: Send>(
    items: &[T],
    work: impl Fn(&T) -> Result<U> + Sync,
) -> Result<Vec<U>> {
    let mut done = memory::collect(items.iter().map(|_| None))?;
    threads::for_each(items.iter().zip(&mut done), |(item, out)| {
        work(item).map(|it| *out = Some(it))
    })?;
    let mut results = memory::with_capacity(items.len())?;
    results.extend(done.into_iter().flatten());
    Ok(results)
}
