//! Going through a batch chunk by chunk, so that its order does not set its cost.

use std::sync::Arc;

use foldhash::HashMap;

use super::grid::{Grid, Groups, Keep};
use super::patch::Patch;
use crate::threads::lock;
use crate::{CellId, Chunk, Result, VertexId, memory};

/// Chunks are taken in squares of this many to a side, which share most of their halos.
const SQUARE: i32 = 16;
/// The buffers of a batch with more items than this are not kept for the next.
const KEPT_ITEMS: usize = 1 << 16;

/// What a batch needs of the chunks that it names.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Fetch {
    /// The chunks alone.
    Chunks,
    /// Those round a chunk with many items too: walking round a vertex leads into them.
    Surroundings,
    /// The same, for a change that will not come back to them. A large one leaves the cache as it
    /// was.
    SurroundingsOnce,
}

/// Is given a chunk's patch, and the items of a batch that lie in it.
type Visit<'a> = &'a mut dyn FnMut(Reader, &Arc<Patch>, &[u32]) -> Result<()>;

/// A grid, and the patches that a batch has at hand.
#[derive(Clone, Copy)]
pub(crate) struct Reader<'a> {
    pub grid: &'a Grid,
    held: Option<&'a HashMap<Chunk, Arc<Patch>>>,
}

impl Reader<'_> {
    #[inline]
    pub fn patch(self, chunk: Chunk) -> Result<Arc<Patch>> {
        match self.held.and_then(|held| held.get(&chunk)) {
            Some(patch) => Ok(Arc::clone(patch)),
            None => self.grid.patch(chunk),
        }
    }
}

impl Grid {
    /// A reader with nothing at hand.
    #[inline]
    pub(crate) fn reader(&self) -> Reader<'_> {
        Reader { grid: self, held: None }
    }

    /// About how many chunks the cache holds.
    pub(crate) fn room(&self) -> usize {
        self.shared.cache.room()
    }

    /// Calls `visit` once for each chunk that `chunk_of` gives for the items below `count`, with its
    /// patch and its items in rising order. No chunk is made until all have been named.
    pub(crate) fn by_chunk(
        &self,
        count: usize,
        chunk_of: impl Fn(usize) -> Result<Chunk>,
        fetch: Fetch,
        visit: Visit,
    ) -> Result<()> {
        if count == 1 {
            return visit(self.reader(), &self.patch(chunk_of(0)?)?, &[0]);
        }
        let mut groups = lock(&self.shared.spare).pop().unwrap_or_default();
        groups.sort(count, chunk_of)?;
        self.visit_groups(&mut groups, fetch, visit)?;
        match count <= KEPT_ITEMS {
            true => memory::push(&mut lock(&self.shared.spare), groups),
            false => Ok(()),
        }
    }

    fn visit_groups(
        &self,
        Groups { chunks, ends, items, held, .. }: &mut Groups,
        fetch: Fetch,
        visit: Visit,
    ) -> Result<()> {
        /// With this many items, some likely lie on the border.
        const MANY: usize = 16;
        let items_of =
            |group: u32| &items[ends[group as usize] as usize..ends[group as usize + 1] as usize];
        chunks.iter().try_for_each(|&(chunk, _)| self.layout.home(chunk).map(drop))?;
        // What is at hand escapes the cache's budget, so of large chunks fewer are.
        let lot = (self.room() / 4).min((SQUARE * SQUARE) as usize);
        let once = fetch == Fetch::SurroundingsOnce && chunks.len() > lot;
        let keep = if once { Keep::None } else { Keep::AndAhead };
        for lot in chunks.chunks(lot) {
            let mut missing = Vec::new();
            for &(chunk, group) in lot {
                let surrounded = fetch != Fetch::Chunks && items_of(group).len() >= MANY;
                let around =
                    if surrounded { self.layout.around(chunk) } else { Default::default() };
                memory::reserve_table(held, 1 + around.len())?;
                for chunk in around.into_iter().chain([chunk]) {
                    match self.layout.home(chunk).map(|home| self.shared.cache.patch(home)) {
                        Ok(Some(patch)) => _ = held.insert(chunk, patch),
                        Ok(None) => memory::push(&mut missing, chunk)?,
                        Err(_) => {}
                    }
                }
            }
            if !missing.is_empty() {
                memory::reserve_table(held, missing.len())?;
                held.extend(missing.iter().copied().zip(self.fetch(&missing, keep)?));
            }
            let reader = Reader { grid: self, held: Some(held) };
            lot.iter()
                .try_for_each(|(chunk, group)| visit(reader, &held[chunk], items_of(*group)))?;
            held.clear();
        }
        Ok(())
    }

    /// Calls `visit(item, patch, index)` for each of `cells`, chunk by chunk.
    pub(crate) fn each_cell(
        &self,
        cells: &[CellId],
        mut visit: impl FnMut(usize, &Patch, u32) -> Result<()>,
    ) -> Result<()> {
        self.by_chunk(
            cells.len(),
            |at| Ok(cells[at].chunk),
            Fetch::Chunks,
            &mut |_, patch, items| {
                let mut items = items.iter().map(|&at| at as usize);
                items.try_for_each(|at| visit(at, patch, patch.cell(cells[at])?))
            },
        )
    }

    /// Calls `visit(item, reader, patch, index)` for each of `vertices`, chunk by chunk.
    pub(crate) fn each_vertex(
        &self,
        vertices: &[VertexId],
        fetch: Fetch,
        mut visit: impl FnMut(usize, Reader, &Arc<Patch>, u32) -> Result<()>,
    ) -> Result<()> {
        self.by_chunk(
            vertices.len(),
            |at| Ok(vertices[at].chunk),
            fetch,
            &mut |reader, patch, items| {
                let mut items = items.iter().map(|&at| at as usize);
                items.try_for_each(|at| visit(at, reader, patch, patch.vertex(vertices[at])?))
            },
        )
    }
}

impl Groups {
    /// A counting sort, with a number for each chunk in order of first appearance.
    fn sort(&mut self, count: usize, chunk_of: impl Fn(usize) -> Result<Chunk>) -> Result<()> {
        let Self { numbers, chunks, of_item, ends, items, .. } = self;
        numbers.clear();
        chunks.clear();
        ends.clear();
        // Group `g` is counted in `ends[g + 2]`, so that filling it leaves its end in `ends[g + 1]`.
        memory::resize(ends, 2, 0)?;
        memory::resize(of_item, count, 0)?;
        memory::resize(items, count, 0)?;
        for (item, group) in of_item.iter_mut().enumerate() {
            let chunk = chunk_of(item)?;
            *group = match numbers.get(&chunk) {
                Some(&group) => group,
                None => {
                    let group = chunks.len() as u32;
                    memory::reserve_table(numbers, 1)?;
                    numbers.insert(chunk, group);
                    memory::push(chunks, (chunk, group))?;
                    memory::push(ends, 0).map(|()| group)?
                }
            };
            ends[*group as usize + 2] += 1;
        }
        (1..ends.len()).for_each(|at| ends[at] += ends[at - 1]);
        for (&group, item) in of_item.iter().zip(0..) {
            let next = &mut ends[group as usize + 1];
            items[*next as usize] = item;
            *next += 1;
        }
        chunks.sort_unstable_by_key(|&(Chunk { q, r }, _)| {
            (r.div_euclid(SQUARE), q.div_euclid(SQUARE), r, q)
        });
        Ok(())
    }
}
