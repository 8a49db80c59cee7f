//! Walls and costs on the infinite grid.

use std::collections::BTreeMap;
use std::sync::Arc;

use foldhash::HashMap;

use super::Step;
use super::costs::check_cost;
use crate::grid::OrganicGrid;
use crate::{Chunk, Id, Result, memory};

/// The infinite grid with walls and costs, ready to be searched. At first all cells are open and
/// cost 1, and only the chunks where that is no longer so take memory.
///
/// ```
/// use quadrille::path::{InfiniteMap, Search, Searcher, Step};
/// use quadrille::{glam::dvec2, grid::OrganicGrid};
///
/// let mut map = InfiniteMap::new(OrganicGrid::new(7), Step::Distance);
/// let cell = |x| map.grid().cell_at(dvec2(x, 0.0));
/// let (from, wall, to) = (cell(-9.0)?, cell(0.0)?, cell(9.0)?);
/// map.set_wall(wall, true)?;
/// let mut searcher = Searcher::new();
/// let path = searcher.find_infinite(&map, from, to, Search::default())?;
/// assert!(path.is_found() && !path.cells.contains(&wall));
/// # Ok::<(), quadrille::Error>(())
/// ```
#[derive(Debug)]
pub struct InfiniteMap {
    grid: Arc<OrganicGrid>,
    pub(super) step: Step,
    chunks: HashMap<Chunk, Edits>,
    /// How many cells have each cost below 1, by its bits.
    cheap: BTreeMap<u32, usize>,
}

#[derive(Debug)]
struct Edits {
    /// The cost of each cell, negated for a wall.
    costs: Vec<f32>,
    /// How many are not 1.
    count: usize,
}

impl InfiniteMap {
    /// A map with no walls.
    pub fn new(grid: impl Into<Arc<OrganicGrid>>, step: Step) -> Self {
        Self { grid: grid.into(), step, chunks: HashMap::default(), cheap: BTreeMap::new() }
    }

    /// The grid.
    pub fn grid(&self) -> &OrganicGrid {
        &self.grid
    }

    /// Whether a cell is a wall. An id that names no cell is not.
    pub fn is_wall(&self, cell: Id) -> bool {
        self.signed(cell) < 0.0
    }

    /// The cost of a cell. A wall keeps its cost for when it is opened.
    pub fn cost(&self, cell: Id) -> f32 {
        self.signed(cell).abs()
    }

    /// The walls, in rising order.
    pub fn walls(&self) -> Result<Vec<Id>> {
        let mut walls = Vec::new();
        for (&chunk, edits) in &self.chunks {
            for (_, index) in edits.costs.iter().zip(0..).filter(|&(&cost, _)| cost < 0.0) {
                memory::push(&mut walls, Id { chunk, index })?;
            }
        }
        walls.sort_unstable();
        Ok(walls)
    }

    /// Makes a cell a wall, or opens it.
    pub fn set_wall(&mut self, cell: Id, wall: bool) -> Result<()> {
        self.set(cell, if wall { -self.cost(cell) } else { self.cost(cell) })
    }

    /// Sets what each unit of length costs on a step into `cell`: any finite number above 0.
    pub fn set_cost(&mut self, cell: Id, cost: f32) -> Result<()> {
        check_cost(cell, cost)?;
        let old = self.signed(cell);
        self.set(cell, cost.copysign(old))?;
        if cost < 1.0 {
            *self.cheap.entry(cost.to_bits()).or_default() += 1;
        }
        if let Some(count) = self.cheap.get_mut(&old.abs().to_bits()) {
            *count -= 1;
            if *count == 0 {
                self.cheap.remove(&old.abs().to_bits());
            }
        }
        Ok(())
    }

    fn set(&mut self, cell: Id, signed: f32) -> Result<()> {
        let cells = self.grid.patch_of_cell(cell)?.mesh().cell_count();
        if self.signed(cell) == signed {
            return Ok(());
        }
        let mut edits = match self.chunks.remove(&cell.chunk) {
            Some(edits) => edits,
            None => {
                memory::reserve_table(&mut self.chunks, 1)?;
                Edits { costs: memory::filled(cells, 1.0)?, count: 0 }
            }
        };
        if let Some(old) = edits.costs.get_mut(cell.index as usize) {
            edits.count = edits.count + usize::from(signed != 1.0) - usize::from(*old != 1.0);
            *old = signed;
        }
        if edits.count > 0 {
            self.chunks.insert(cell.chunk, edits);
        }
        Ok(())
    }

    fn signed(&self, cell: Id) -> f32 {
        signed_cost(self.costs_of(cell.chunk), cell.index)
    }

    /// The cost of a cell, or infinity for a wall.
    pub(super) fn toll(&self, cell: Id) -> f32 {
        Some(self.signed(cell)).filter(|&cost| cost > 0.0).unwrap_or(f32::INFINITY)
    }

    /// What [`signed_cost`] reads for the cells of a chunk.
    #[inline]
    pub(super) fn costs_of(&self, chunk: Chunk) -> &[f32] {
        self.chunks.get(&chunk).map_or(&[], |edits| &edits.costs)
    }

    pub(super) fn least_cost(&self) -> f64 {
        self.cheap.first_key_value().map_or(1.0, |(&bits, _)| f32::from_bits(bits).into())
    }
}

/// The cost of a cell, negated for a wall.
#[inline]
pub(super) fn signed_cost(costs: &[f32], index: u32) -> f32 {
    costs.get(index as usize).copied().unwrap_or(1.0)
}
