//! Walls and costs on any grid, by id.

use std::collections::BTreeMap;

use bytemuck::{bytes_of, cast_slice_mut, pod_read_unaligned};

use super::Step;
use super::costs::check_cost;
use crate::chunks::{Grid, Patch};
use crate::layer::{Base, Change, ChunkEdits, Edits, Filled, Kind, Sealed, Values};
use crate::{CellId, Chunk, Result, check, memory};

/// Any [`Grid`], endless or not, with walls and costs, ready to be searched.
///
/// At first the sea is a wall, and all other cells are open and cost 1. A
/// [function](Self::set_base) can say otherwise for the whole grid. Edits lie on top, and only they
/// take memory.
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
    /// The cost of each cell before any edit, negated for a wall.
    pub(super) base: Values,
    /// No cost of the base is lower.
    least: f32,
    pub(crate) step: Step,
    pub(crate) walls: Edits,
    pub(crate) costs: Costs,
}

/// The costs that were set.
#[derive(Debug)]
pub(crate) struct Costs {
    pub edits: Edits,
    /// How many cells have each cost below 1, by its bits.
    cheap: BTreeMap<u32, usize>,
}

impl Costs {
    /// Refuses edits that are no costs.
    pub fn checked(edits: Edits) -> Result<Self> {
        let mut cheap = BTreeMap::new();
        for (key, cost) in edits.iter() {
            check_cost(CellId::of_key(key), pod_read_unaligned(cost))?;
            count(&mut cheap, Some(cost), 1);
        }
        Ok(Self { edits, cheap })
    }

    pub fn apply(&mut self, changes: &[Change]) -> Result<()> {
        let old = |(key, _): &Change| self.edits.get(*key).map(pod_read_unaligned::<[u8; 4]>);
        let old = memory::collect(changes.iter().map(old))?;
        self.edits.apply(changes.iter().copied())?;
        for (old, &(_, new)) in old.iter().zip(changes) {
            count(&mut self.cheap, new, 1);
            count(&mut self.cheap, old.as_ref().map(|old| &old[..]), -1);
        }
        Ok(())
    }
}

fn count(cheap: &mut BTreeMap<u32, usize>, cost: Option<&[u8]>, more: isize) {
    if let Some(cost) = cost.map(pod_read_unaligned::<f32>).filter(|&cost| cost < 1.0) {
        let count = cheap.entry(cost.to_bits()).or_default();
        *count = count.saturating_add_signed(more);
        if *count == 0 {
            cheap.remove(&cost.to_bits());
        }
    }
}

/// The edits of one chunk.
#[derive(Clone, Copy)]
pub(super) struct Tolls<'a>([ChunkEdits<'a>; 2]);

impl Tolls<'_> {
    /// The cost of the cell with this number in its id, negated for a wall.
    #[inline]
    pub fn signed(self, index: u32, base: f32) -> f32 {
        let [wall, cost] = self.0.map(|edits| edits.get(index, 0));
        let cost = cost.map_or(base.abs(), pod_read_unaligned);
        if wall.map_or(base < 0.0, |wall| wall[0] != 0) { -cost } else { cost }
    }
}

/// The base of a patch's cell, from what the map's function gave for the patch.
#[inline]
pub(super) fn base_of(filled: Option<&Filled>, cell: u32) -> f32 {
    filled.map_or(1.0, |filled| pod_read_unaligned(filled.get(cell as usize, 4)))
}

/// A base from a function of the chunk, in which the cells under the sea are walls too.
fn base(
    sea: Option<f32>,
    fill: impl Fn(&Patch, &mut [f32]) -> Result<()> + Send + Sync + 'static,
) -> Base {
    Base::function(move |patch, costs| {
        let costs = cast_slice_mut(costs);
        costs.fill(1.0);
        fill(patch, costs)?;
        if let Some((sea, heights)) = sea.zip(patch.heights()) {
            for (cost, corners) in costs.iter_mut().zip(patch.mesh().cells.iter()) {
                let above: f32 = corners.iter().map(|&at| heights[at as usize] - sea).sum();
                *cost = if above < 0.0 { -cost.abs() } else { *cost };
            }
        }
        Ok(())
    })
}

impl InfiniteMap {
    /// A map with no walls but the sea.
    pub fn new(grid: impl Into<Grid>, step: Step) -> Self {
        let grid = grid.into();
        let base = match grid.source.sea() {
            None => Base::Constant(bytes_of(&1f32).into()),
            sea => base(sea, |_, _| Ok(())),
        };
        let base = Values { grid, kind: Kind::Cell, base, edits: Edits::new(4) };
        let costs = Costs { edits: Edits::new(4), cheap: BTreeMap::new() };
        Self { base, least: 1.0, step, walls: Edits::new(1), costs }
    }

    /// The grid.
    pub fn grid(&self) -> &Grid {
        &self.base.grid
    }

    /// Gives all cells their costs by a function of the chunk, so that a search knows ground that
    /// nobody has looked at. Edits stay on top.
    ///
    /// `fill` gets a 1 for each cell of the patch's mesh. It leaves a cost of at least `least`, or
    /// infinity for a wall. It is called as a [layer's function](crate::layer::Layer::from_fn) is.
    /// The closer `least` is to the usual cost, the faster searches are.
    pub fn set_base(
        &mut self,
        least: f32,
        fill: impl Fn(&Patch, &mut [f32]) -> Result<()> + Send + Sync + 'static,
    ) -> Result<()> {
        ensure!(
            least > 0.0 && least.is_finite(),
            "the least cost is {least:?}; it must be finite and above 0"
        );
        self.least = least;
        self.base.base = base(self.grid().source.sea(), move |patch, costs| {
            fill(patch, costs)?;
            for (cost, cell) in costs.iter_mut().zip(0..) {
                ensure!(
                    *cost >= least,
                    "the cost of cell {} is {cost:?}, and its function's least is {least}; lower that",
                    patch.cell_id(cell)
                );
                *cost = if cost.is_finite() { *cost } else { -least.max(1.0) };
            }
            Ok(())
        });
        Ok(())
    }

    /// Whether a cell is a wall. An id that names no cell is not.
    pub fn is_wall(&self, cell: CellId) -> bool {
        self.signed(cell) < 0.0
    }

    /// The cost of a cell. A wall keeps its cost for when it is opened.
    pub fn cost(&self, cell: CellId) -> f32 {
        self.signed(cell).abs()
    }

    /// The walls that were set, in rising order.
    pub fn walls(&self) -> Result<Vec<CellId>> {
        let mut keys = self.walls.keys()?;
        keys.retain(|&key| self.walls.get(key) != Some(&[0]));
        memory::collect(keys.into_iter().map(CellId::of_key))
    }

    /// Makes a cell a wall, or opens it.
    pub fn set_wall(&mut self, cell: CellId, wall: bool) -> Result<()> {
        self.set_walls(&[cell], wall)
    }

    /// Makes walls of many cells, or opens them, as a bridge does the sea. If one is refused, none
    /// is changed.
    pub fn set_walls(&mut self, cells: &[CellId], wall: bool) -> Result<()> {
        let (value, bases) = ([u8::from(wall)], self.bases(cells)?);
        let change = |(cell, &base): (&CellId, &f32)| {
            (cell.key(), Some(&value[..]).filter(|_| wall != (base < 0.0)))
        };
        let changes =
            self.walls.distinct(&memory::collect(cells.iter().zip(&bases).map(change))?)?;
        self.walls.apply(changes.iter().copied())
    }

    /// Sets what each unit of length costs on a step into `cell`: any finite number above 0.
    pub fn set_cost(&mut self, cell: CellId, cost: f32) -> Result<()> {
        self.set_costs(&[cell], &[cost])
    }

    /// Gives each of many cells the matching cost. If one is refused, none is changed.
    pub fn set_costs(&mut self, cells: &[CellId], costs: &[f32]) -> Result<()> {
        check::one_each("costs", costs.len(), "cell", cells.len())?;
        cells.iter().zip(costs).try_for_each(|(cell, &cost)| check_cost(cell, cost))?;
        let bases = self.bases(cells)?;
        let change = |at: usize| {
            (cells[at].key(), Some(bytes_of(&costs[at])).filter(|_| costs[at] != bases[at].abs()))
        };
        let changes = self.costs.edits.distinct(&memory::collect((0..cells.len()).map(change))?)?;
        self.costs.apply(&changes)
    }

    /// The base of each cell, or an error if one does not exist.
    fn bases(&self, cells: &[CellId]) -> Result<Vec<f32>> {
        let mut keys = memory::collect(cells.iter().map(|cell| cell.key()))?;
        let mut bases = memory::zeroed(cells.len())?;
        self.base.read(&mut keys, cast_slice_mut(&mut bases)).map(|()| bases)
    }

    /// Calls `visit` with the number of each of `cells` and its cost, negated for a wall.
    pub(crate) fn each_signed(&self, cells: &[CellId], mut visit: impl FnMut(usize, f32)) {
        // An id that names no cell fails the batch, and the others are then read one by one.
        let function = matches!(self.base.base, Base::Function(..));
        let bases = function.then(|| self.bases(cells).ok()).flatten();
        for (at, &cell) in cells.iter().enumerate() {
            let signed = |bases: &Vec<f32>| self.tolls(cell.chunk).signed(cell.index, bases[at]);
            visit(at, bases.as_ref().map_or_else(|| self.signed(cell), signed));
        }
    }

    fn signed(&self, cell: CellId) -> f32 {
        let mut base = 1f32;
        if let Base::Function(..) = self.base.base {
            _ = self.base.read(&mut [cell.key()], bytemuck::bytes_of_mut(&mut base));
        }
        self.tolls(cell.chunk).signed(cell.index, base)
    }

    /// The cost of a cell, or infinity for a wall.
    pub(super) fn toll(&self, cell: CellId) -> f32 {
        Some(self.signed(cell)).filter(|&cost| cost > 0.0).unwrap_or(f32::INFINITY)
    }

    #[inline]
    pub(super) fn tolls(&self, chunk: Chunk) -> Tolls<'_> {
        Tolls([self.walls.of_chunk(chunk), self.costs.edits.of_chunk(chunk)])
    }

    pub(super) fn least_cost(&self) -> f64 {
        let cheapest = self.costs.cheap.first_key_value().map(|(&bits, _)| f32::from_bits(bits));
        let set = cheapest.or((!self.costs.edits.is_empty()).then_some(1.0));
        set.map_or(self.least, |set| set.min(self.least)).into()
    }
}
