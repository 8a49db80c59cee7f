//! Many searches at once, on all threads.

use std::sync::Mutex;

use bytemuck::{Pod, cast_slice};

use super::{InfiniteMap, Outcome, Path, PathMap, Search, Searcher};
use crate::threads::{self, lock};
use crate::{CellId, Result, memory};

/// Queries in one job.
const BLOCK: usize = 8;

/// Runs many searches on the library's [threads](crate::threads), and holds their paths.
///
/// Keep it from frame to frame, and it reuses its buffers.
///
/// ```
/// use quadrille::path::{Batch, Neighbors, PathMap, Search, Step};
///
/// let map = PathMap::squares(4, 4, Neighbors::Four, Step::One)?;
/// let mut batch = Batch::new();
/// batch.find(&map, &[[0, 3], [0, 15]], Search::default())?;
/// assert!(batch.paths().map(|path| path.cost).eq([3.0, 6.0]));
/// # Ok::<(), quadrille::Error>(())
/// ```
#[derive(Debug, Default)]
pub struct Batch {
    idle: Mutex<Vec<Searcher>>,
    blocks: Vec<Block>,
    len: usize,
    /// Tells indices from ids, each of which takes three of a block's cells.
    cell_size: usize,
}

#[derive(Debug, Default, Clone)]
struct Block {
    answers: arrayvec::ArrayVec<Answer, BLOCK>,
    cells: Vec<u32>,
}

#[derive(Debug, Clone)]
struct Answer {
    outcome: Outcome,
    cells: std::ops::Range<usize>,
    cost: f64,
    expanded: usize,
}

impl Batch {
    /// A batch with no paths.
    pub fn new() -> Self {
        Self::default()
    }

    /// Replaces the paths with one for each `[from, to]`. A cell out of range changes nothing.
    pub fn find(&mut self, map: &PathMap, queries: &[[u32; 2]], search: Search) -> Result<()> {
        map.check_all("cell", queries.as_flattened())?;
        self.run(queries, search, |searcher, [from, to], search| {
            searcher.find(map, from, to, search)
        })
    }

    /// As [`find`](Self::find), on a grid, endless or not. The answers are
    /// [`infinite_paths`](Self::infinite_paths), of which a failure leaves none.
    pub fn find_infinite(
        &mut self,
        map: &InfiniteMap,
        queries: &[[CellId; 2]],
        search: Search,
    ) -> Result<()> {
        self.run(queries, search, |searcher, [from, to], search| {
            searcher.find_infinite(map, from, to, search)
        })
    }

    fn run<Cell: Pod + Sync>(
        &mut self,
        queries: &[[Cell; 2]],
        search: Search,
        find: impl Fn(&mut Searcher, [Cell; 2], Search) -> Result<Path<'_, Cell>> + Sync,
    ) -> Result<()> {
        search.check()?;
        ensure!(
            !search.resume,
            "a batch cannot resume; give each long search a searcher of its own"
        );
        let blocks = queries.len().div_ceil(BLOCK).max(self.blocks.len());
        memory::resize(&mut self.blocks, blocks, Block::default())?;
        self.len = 0;
        threads::for_each(queries.chunks(BLOCK).zip(&mut self.blocks), |(queries, block)| {
            let mut searcher = lock(&self.idle).pop().unwrap_or_default();
            block.answers.clear();
            block.cells.clear();
            for &ends in queries {
                let Path { outcome, cells, cost, expanded } = find(&mut searcher, ends, search)?;
                let (start, cells) = (block.cells.len(), cast_slice(cells));
                memory::reserve(&mut block.cells, cells.len())?;
                block.cells.extend_from_slice(cells);
                let cells = start..block.cells.len();
                block.answers.push(Answer { outcome, cells, cost, expanded });
            }
            memory::push(&mut lock(&self.idle), searcher)
        })?;
        (self.len, self.cell_size) = (queries.len(), size_of::<Cell>());
        Ok(())
    }

    /// The path of one query of [`find`](Self::find), if there is such a query.
    pub fn path(&self, query: usize) -> Option<Path<'_>> {
        (query < self.paths().len()).then(|| self.answer(query))
    }

    /// The paths of [`find`](Self::find), in the order of the queries.
    pub fn paths(&self) -> impl ExactSizeIterator<Item = Path<'_>> {
        self.answers()
    }

    /// The paths of [`find_infinite`](Self::find_infinite), in the order of the queries.
    pub fn infinite_paths(&self) -> impl ExactSizeIterator<Item = Path<'_, CellId>> {
        self.answers()
    }

    pub(crate) fn answers<Cell: Pod>(&self) -> impl ExactSizeIterator<Item = Path<'_, Cell>> {
        let len = if self.cell_size == size_of::<Cell>() { self.len } else { 0 };
        (0..len).map(|query| self.answer(query))
    }

    fn answer<Cell: Pod>(&self, query: usize) -> Path<'_, Cell> {
        let block = &self.blocks[query / BLOCK];
        let Answer { outcome, ref cells, cost, expanded } = block.answers[query % BLOCK];
        Path { outcome, cells: cast_slice(&block.cells[cells.clone()]), cost, expanded }
    }
}
