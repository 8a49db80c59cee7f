//! Walls and costs on any grid, by id.

use std::collections::BTreeMap;

use foldhash::HashMap;

use super::Step;
use super::costs::check_cost;
use crate::chunks::Grid;
use crate::{CellId, Chunk, Result, memory};

/// Any [`Grid`], endless or not, with walls and costs, ready to be searched. At first all cells are open and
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
    grid: Grid,
    pub(super) step: Step,
    chunks: HashMap<Chunk, Edits>,
    /// How many cells have each cost below 1, by its bits.
    cheap: BTreeMap<u32, usize>,
}

#[derive(Debug, Default)]
struct Edits {
    /// The cost of each cell up to the last that was changed, negated for a wall.
    costs: Vec<f32>,
    /// How many are not 1.
    count: usize,
}

impl InfiniteMap {
    /// A map with no walls.
    pub fn new(grid: impl Into<Grid>, step: Step) -> Self {
        Self { grid: grid.into(), step, chunks: HashMap::default(), cheap: BTreeMap::new() }
    }

    /// The grid.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Whether a cell is a wall. An id that names no cell is not.
    pub fn is_wall(&self, cell: CellId) -> bool {
        self.signed(cell) < 0.0
    }

    /// The cost of a cell. A wall keeps its cost for when it is opened.
    pub fn cost(&self, cell: CellId) -> f32 {
        self.signed(cell).abs()
    }

    /// The walls, in rising order.
    pub fn walls(&self) -> Result<Vec<CellId>> {
        let mut walls = Vec::new();
        for (&chunk, edits) in &self.chunks {
            for (_, index) in edits.costs.iter().zip(0..).filter(|&(&cost, _)| cost < 0.0) {
                memory::push(&mut walls, CellId { chunk, index })?;
            }
        }
        walls.sort_unstable();
        Ok(walls)
    }

    /// Makes a cell a wall, or opens it.
    pub fn set_wall(&mut self, cell: CellId, wall: bool) -> Result<()> {
        self.set_walls(&[cell], wall)
    }

    /// Makes walls of many cells, or opens them. If one is refused, none is changed.
    pub fn set_walls(&mut self, cells: &[CellId], wall: bool) -> Result<()> {
        self.grid.each_cell(cells, |_, _, _| Ok(()))?;
        cells.iter().try_for_each(|&cell| {
            self.set(cell, if wall { -self.cost(cell) } else { self.cost(cell) })
        })
    }

    /// Sets what each unit of length costs on a step into `cell`: any finite number above 0.
    pub fn set_cost(&mut self, cell: CellId, cost: f32) -> Result<()> {
        self.set_costs(&[cell], &[cost])
    }

    /// Gives each of many cells the matching cost. If one is refused, none is changed.
    pub fn set_costs(&mut self, cells: &[CellId], costs: &[f32]) -> Result<()> {
        crate::check::one_each("costs", costs.len(), "cell", cells.len())?;
        self.grid.each_cell(cells, |at, _, _| check_cost(cells[at], costs[at]))?;
        cells.iter().zip(costs).try_for_each(|(&cell, &cost)| self.change_cost(cell, cost))
    }

    fn change_cost(&mut self, cell: CellId, cost: f32) -> Result<()> {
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

    fn set(&mut self, cell: CellId, signed: f32) -> Result<()> {
        if self.signed(cell) == signed {
            return Ok(());
        }
        memory::reserve_table(&mut self.chunks, 1)?;
        let edits = self.chunks.entry(cell.chunk).or_default();
        let count = edits.costs.len().max(cell.index as usize + 1);
        memory::resize(&mut edits.costs, count, 1.0)?;
        let old = std::mem::replace(&mut edits.costs[cell.index as usize], signed);
        edits.count = edits.count + usize::from(signed != 1.0) - usize::from(old != 1.0);
        if edits.count == 0 {
            self.chunks.remove(&cell.chunk);
        }
        Ok(())
    }

    fn signed(&self, cell: CellId) -> f32 {
        signed_cost(self.costs_of(cell.chunk), cell.index)
    }

    /// The cost of a cell, or infinity for a wall.
    pub(super) fn toll(&self, cell: CellId) -> f32 {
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
