//! Walls and costs on any grid, by id.

use std::sync::OnceLock;

use bytemuck::{bytes_of, cast_slice_mut, pod_read_unaligned};

use super::Step;
use super::cell_edits::{CellEdits, Costs};
use super::costs::check_cost;
use super::passages::Passages;
use super::zigzag::Zigzag;
use crate::base::random::hash;
use crate::chunks::{Grid, Patch};
use crate::layer::{Base, Edits, Filled, Kind, Sealed, Values, new_stamp};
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
    /// Whether the user gave the base a function, which a save cannot hold.
    pub(crate) has_function: bool,
    pub(crate) step: Step,
    pub(crate) walls: Edits,
    pub(crate) costs: Costs,
    pub(crate) passages: Passages,
    /// Tells this map with this base from any other, so that no search is resumed on the wrong one.
    name: u64,
    /// Measured by the first long search that has a slack.
    pub(super) zigzag: OnceLock<Option<Zigzag>>,
}

/// The base of a patch's cell, from what the map's function gave for the patch.
#[inline]
pub(super) fn base_of(filled: Option<&Filled>, cell: u32) -> f32 {
    filled.map_or(1.0, |filled| pod_read_unaligned(filled.get(cell as usize, 4)))
}

/// Whether a cell of a patch lies under the sea.
#[inline]
pub(super) fn is_under(sea: Option<f32>, patch: &Patch, cell: u32) -> bool {
    sea.zip(patch.heights()).is_some_and(|(sea, heights)| {
        patch.mesh().cells.of(cell).iter().map(|&at| heights[at as usize] - sea).sum::<f32>() < 0.0
    })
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
        for (cost, cell) in costs.iter_mut().zip(0..) {
            *cost = if is_under(sea, patch, cell) { -cost.abs() } else { *cost };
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
        Self {
            base,
            least: 1.0,
            has_function: false,
            step,
            walls: Edits::new(1),
            costs: Costs::new(),
            passages: Passages::new(),
            name: new_stamp(),
            zigzag: OnceLock::new(),
        }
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
        (self.least, self.has_function, self.name) = (least, true, new_stamp());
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

    /// Whether a cell is a wall. An id that names no cell is not. One whose [`cost`](Self::cost) is
    /// unknown is, since nothing can enter it.
    pub fn is_wall(&self, cell: CellId) -> bool {
        !self.signed(cell).is_ok_and(|cost| cost > 0.0)
    }

    /// The cost of a cell. A wall keeps its cost for when it is opened. It is NaN if a function
    /// that it comes from fails; a search from that cell gives the error.
    pub fn cost(&self, cell: CellId) -> f32 {
        self.signed(cell).map_or(f32::NAN, f32::abs)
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
            // A wall built on the sea outlasts it. One that only closes a bridge leaves no edit.
            let is_built = wall && self.walls.get(cell.key()) != Some(&[0]);
            (cell.key(), Some(&value[..]).filter(|_| is_built || wall != (base < 0.0)))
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
            // A function's cost may change with the ground, so only an edit that is undone goes.
            let (key, cost) = (cells[at].key(), bytes_of(&costs[at]));
            let stays =
                self.has_function && self.costs.edits.get(key).is_none_or(|old| old == cost);
            (key, Some(cost).filter(|_| stays || costs[at] != bases[at].abs()))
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

    /// Fills `costs` with that of each of `cells`, negated for a wall.
    pub(crate) fn all_signed(&self, cells: &[CellId], costs: &mut [f32]) -> Result<()> {
        // An id that names no cell fails the batch, and the others are then read one by one.
        let function = matches!(self.base.base, Base::Function(..));
        let bases = function.then(|| self.bases(cells).ok()).flatten();
        for (at, (&cell, cost)) in cells.iter().zip(costs).enumerate() {
            *cost = match &bases {
                Some(bases) => self.cell_edits(cell.chunk).signed(cell.index, bases[at]),
                None => self.signed(cell)?,
            };
        }
        Ok(())
    }

    /// The cost of a cell, negated for a wall. It fails only if the cell's chunk or its base does.
    pub(super) fn signed(&self, cell: CellId) -> Result<f32> {
        let (grid, mut base) = (self.grid(), 1.0);
        if matches!(self.base.base, Base::Function(..)) && grid.layout.home(cell.chunk).is_ok() {
            let patch = grid.patch(cell.chunk)?;
            if let Ok(index) = patch.cell(cell) {
                base = base_of(self.base.filled(&patch)?.as_deref(), index);
            }
        }
        Ok(self.cell_edits(cell.chunk).signed(cell.index, base))
    }

    #[inline]
    pub(super) fn cell_edits(&self, chunk: Chunk) -> CellEdits<'_> {
        CellEdits([self.walls.of_chunk(chunk), self.costs.edits.of_chunk(chunk)])
    }

    /// No cell costs less, but for those that were set below 1.
    pub(super) fn usual_least_cost(&self) -> f64 {
        if self.costs.edits.is_empty() { self.least } else { self.least.min(1.0) }.into()
    }

    /// No cell costs less.
    pub(super) fn least_cost(&self) -> f64 {
        self.costs.cheap().fold(self.usual_least_cost(), |least, (_, cost)| least.min(cost.into()))
    }

    /// Whether any step may be barred.
    pub(super) fn may_bar(&self) -> bool {
        let edited = [&self.walls, &self.passages.edges, &self.passages.slopes]
            .map(|edits| !edits.is_empty());
        edited.contains(&true) || matches!(self.base.base, Base::Function(..))
    }

    /// It changes with each edit to the walls, costs and edges of a chunk, or of any. It is 0 where
    /// there are none.
    pub(super) fn stamp(&self, chunk: Option<Chunk>) -> u64 {
        // The greatest stamp would not do: a table that loses its last edit goes back to 0.
        let stamps =
            [&self.walls, &self.costs.edits, &self.passages.edges].map(|edits| edits.stamp(chunk));
        if stamps == [0; 3] { 0 } else { stamps.into_iter().fold(0, hash) | 1 }
    }

    /// It differs from map to map, and changes with the base, the links, the slopes and the ground.
    pub(super) fn state(&self) -> [u64; 4] {
        let [_, links, slopes] = self.passages.tables().map(|edits| edits.stamp(None));
        let epoch = self.grid().cache().epoch();
        [hash(self.name, self.usual_least_cost().to_bits()), links, slopes, epoch]
    }
}
