//! Asking an endless solution for chunks, and editing it.

use std::fmt;
use std::sync::Arc;

use foldhash::fast::RandomState;
use quick_cache::Weighter;
use quick_cache::sync::{Cache, DefaultLifecycle};

use super::block::{Block, Part};
use super::cut::{Cut, Key, PHASES, touching};
use super::options::{EndlessOptions, Setting};
use crate::chunks::Grid;
use crate::solve::bits;
use crate::solve::options::set_of;
use crate::solve::rules::Rules;
use crate::{CellId, Chunk, Result, check, limits, memory, threads};

type Variants = Arc<Vec<u32>>;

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

/// Tiles for every cell of any grid. They depend on the seed and on what is pinned now: not on the
/// order of requests, the threads, the cache or earlier edits. Neighbors always fit.
///
/// Each edit gives the chunks that it may have changed, which lie within two steps of its own.
pub struct EndlessSolver {
    grid: Grid,
    setting: Setting,
    cache: Cache<(Chunk, usize), Solved, Bytes, RandomState>,
}

impl EndlessSolver {
    /// It is refused if the rules have no plain solution, and the options give none.
    pub fn new(rules: &Rules, grid: &Grid, seed: u64, options: EndlessOptions) -> Result<Self> {
        let bytes = options.cache_bytes;
        let setting = Setting::new(rules, seed, options, &*grid.patch(Chunk::ORIGIN)?)?;
        // A grid that is one mesh is solved whole, which is too dear to do for each question.
        let (chunks, bytes) = match touching(grid, Chunk::ORIGIN).is_empty() {
            true => (1, u64::MAX >> 8),
            false => ((bytes / 1024).clamp(1, 1 << 16), (bytes as u64).min(u64::MAX >> 8)),
        };
        let cache =
            Cache::with(chunks, bytes, Bytes, RandomState::default(), DefaultLifecycle::default());
        Ok(Self { grid: grid.clone(), setting, cache })
    }

    /// Its rules.
    pub fn rules(&self) -> &Rules {
        &self.setting.rules
    }

    /// For each chunk, the variants of its [patch](Grid::patch)'s cells, layer after layer. Chunks that are
    /// asked for together share their work, and the threads.
    pub fn chunks(&self, chunks: &[Chunk]) -> Result<Vec<Arc<Vec<u32>>>> {
        let places =
            chunks.len() as u128 * self.grid.source.least_cells() * u128::from(self.setting.layers);
        check::count("cells to solve", places, limits::MAX_SOLVED_CELLS)?;
        let mut homes = memory::with_capacity(chunks.len())?;
        chunks
            .iter()
            .try_for_each(|&chunk| self.grid.layout.home(chunk).map(|it| homes.push(it)))?;
        self.after(PHASES - 1, &homes)
    }

    /// The variant in one cell and layer.
    pub fn variant(&self, cell: CellId, layer: u32) -> Result<u32> {
        let mut variant = [0];
        self.variants(&[cell], layer, &mut variant).map(|()| variant[0])
    }

    /// Writes the variant of each of `cells` in one layer.
    pub fn variants(&self, cells: &[CellId], layer: u32, variants: &mut [u32]) -> Result<()> {
        check::one_each("variants", variants.len(), "cell", cells.len())?;
        check::index("layer", layer, self.setting.layers as usize)?;
        let chunks = distinct(memory::collect(cells.iter().map(|cell| cell.chunk))?);
        let (solved, patches) = (self.chunks(&chunks)?, self.grid.patches(&chunks)?);
        let mut found = memory::with_capacity(cells.len())?;
        for &cell in cells {
            let at = chunks.partition_point(|&chunk| chunk < cell.chunk);
            let first = layer as usize * patches[at].mesh().cell_count();
            found.push(solved[at][first + patches[at].cell(cell)? as usize]);
        }
        variants.copy_from_slice(&found);
        Ok(())
    }

    /// Asks for one variant in a cell. See [`unmet`](Self::unmet).
    pub fn pin(&mut self, cell: CellId, layer: u32, variant: u32) -> Result<Vec<Chunk>> {
        self.allow(cell, layer, [variant])
    }

    /// Asks for one of these variants in a cell, whatever was asked of it before.
    pub fn allow(
        &mut self,
        cell: CellId,
        layer: u32,
        variants: impl IntoIterator<Item = u32>,
    ) -> Result<Vec<Chunk>> {
        let (place, variants) = (self.place(cell, layer)?, set_of(self.rules(), variants)?);
        self.setting.wishes.allow(place, variants)?;
        self.refresh(cell)
    }

    /// Asks for none of these variants in a cell.
    pub fn forbid(
        &mut self,
        cell: CellId,
        layer: u32,
        variants: impl IntoIterator<Item = u32>,
    ) -> Result<Vec<Chunk>> {
        let (place, variants) = (self.place(cell, layer)?, set_of(self.rules(), variants)?);
        self.setting.wishes.forbid(place, variants)?;
        self.refresh(cell)
    }

    /// Forgets what was asked of a cell.
    pub fn release(&mut self, cell: CellId, layer: u32) -> Result<Vec<Chunk>> {
        let place = self.place(cell, layer)?;
        self.setting.wishes.0.remove(&place);
        self.refresh(cell)
    }

    /// Tells it that the options' functions now answer differently for a cell.
    pub fn refresh(&mut self, cell: CellId) -> Result<Vec<Chunk>> {
        self.place(cell, 0)?;
        let mut chunks = vec![self.grid.layout.home(cell.chunk)?];
        for phase in 0..PHASES {
            let changed = chunks.clone();
            if phase > 0 {
                let ring: Vec<Chunk> =
                    chunks.iter().flat_map(|&it| touching(&self.grid, it)).collect();
                chunks = distinct([chunks, ring].concat());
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
        Ok(chunks)
    }

    /// The cells and layers that do not have what was asked of them, since it fits nothing within
    /// the blocks that they are solved in.
    pub fn unmet(&self) -> Result<Vec<(CellId, u32)>> {
        let mut unmet = Vec::new();
        for (&(cell, layer), wish) in &self.setting.wishes.0 {
            if !bits::has(&wish.variants, self.variant(cell, layer)?) {
                memory::push(&mut unmet, (cell, layer))?;
            }
        }
        Ok(distinct(unmet))
    }

    fn place(&self, cell: CellId, layer: u32) -> Result<(CellId, u32)> {
        check::index("layer", layer, self.setting.layers as usize)?;
        let patch = self.grid.patch_of_cell(cell)?;
        Ok((patch.cell_id(patch.cell(cell)?), layer))
    }

    /// Chunks as they are after a phase.
    fn after(&self, phase: usize, chunks: &[Chunk]) -> Result<Vec<Variants>> {
        let known = memory::collect(chunks.iter().map(|&chunk| {
            let fresh = self.cache.get(&(chunk, phase)).filter(|solved| solved.stale.is_empty());
            fresh.map(|solved| solved.variants).ok_or(chunk)
        }))?;
        let mut missing = Vec::new();
        for &chunk in known.iter().filter_map(|it| it.as_ref().err()) {
            memory::push(&mut missing, chunk)?;
        }
        let missing = distinct(missing);
        let made = if missing.is_empty() { Vec::new() } else { self.solve(phase, &missing)? };
        for (&chunk, variants) in missing.iter().zip(made.iter().cloned()) {
            self.cache.insert((chunk, phase), Solved { variants, stale: Key::new() });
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

    fn parts(&self, phase: usize, chunks: &[Chunk]) -> Result<Vec<Part>> {
        let before = phase.checked_sub(1).map(|phase| self.after(phase, chunks)).transpose()?;
        let patches = memory::collect(self.grid.patches(chunks)?.into_iter().enumerate())?;
        in_parallel(&patches, |(at, patch)| {
            let variants = match &before {
                Some(before) => Arc::clone(&before[*at]),
                None => Arc::new(self.setting.plain(patch)?),
            };
            let cut = Cut::new(&self.grid, patch, phase)?;
            Ok(Part { patch: Arc::clone(patch), cut, variants })
        })
    }
}

fn distinct<T: Ord>(mut items: Vec<T>) -> Vec<T> {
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

impl fmt::Debug for EndlessSolver {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("EndlessSolver").field("seed", &self.setting.seed).finish_non_exhaustive()
    }
}
