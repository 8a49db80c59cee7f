//! Many searches at once, on all threads.

use std::sync::Mutex;

use super::{Outcome, Path, PathMap, Search, Searcher};
use crate::threads::{self, lock};
use crate::{Result, memory};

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
        let blocks = queries.len().div_ceil(BLOCK).max(self.blocks.len());
        memory::resize(&mut self.blocks, blocks, Block::default())?;
        self.len = 0;
        threads::for_each(queries.chunks(BLOCK).zip(&mut self.blocks), |(queries, block)| {
            let mut searcher = lock(&self.idle).pop().unwrap_or_default();
            block.answers.clear();
            block.cells.clear();
            for &[from, to] in queries {
                let Path { outcome, cells, cost, expanded } =
                    searcher.find(map, from, to, search)?;
                let start = block.cells.len();
                memory::reserve(&mut block.cells, cells.len())?;
                block.cells.extend_from_slice(cells);
                block.answers.push(Answer {
                    outcome,
                    cells: start..block.cells.len(),
                    cost,
                    expanded,
                });
            }
            memory::push(&mut lock(&self.idle), searcher)
        })?;
        self.len = queries.len();
        Ok(())
    }

    /// The path of one query, if there is such a query.
    pub fn path(&self, query: usize) -> Option<Path<'_>> {
        (query < self.len).then(|| self.answer(query))
    }

    /// The paths, in the order of the queries.
    pub fn paths(&self) -> impl ExactSizeIterator<Item = Path<'_>> {
        (0..self.len).map(|query| self.answer(query))
    }

    fn answer(&self, query: usize) -> Path<'_> {
        let block = &self.blocks[query / BLOCK];
        let Answer { outcome, ref cells, cost, expanded } = block.answers[query % BLOCK];
        Path { outcome, cells: &block.cells[cells.clone()], cost, expanded }
    }
}
