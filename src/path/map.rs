//! The map that searches read: a graph, its walls and its costs.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use glam::Vec3;

use super::costs::{Costs, check_cost};

use super::any_graph::AnyGraph;
use super::embedding::Embedding;
use super::journal::Journal;
use super::landmarks::Landmarks;
use super::mesh_graph::MeshGraph;
use super::regular_graph::RegularGraph;
use super::route::{Prepared, Smoother};
use super::rules::Rules;
use super::slopes::Slopes;
use super::square_graph::SquareGraph;
use super::step::{Neighbors, Step};
use crate::grid::RegularGrid;
use crate::{Mesh, Result, check, limits, memory};

/// Cells with walls and costs, ready to be searched. At first all are open and cost 1.
///
/// Any number of threads may search one map at once, each with its own
/// [`Searcher`](super::Searcher).
#[derive(Debug)]
pub struct PathMap {
    pub(super) graph: AnyGraph,
    pub(super) walls: Vec<bool>,
    pub(super) costs: Costs,
    pub(super) rules: Rules,
    /// The cost of each link, and a bound on the length of the way between its ends without links.
    pub(super) links: BTreeMap<[u32; 2], (f32, f64)>,
    pub(super) slopes: Slopes,
    /// Whether the slopes bear on any step: on level ground they do not.
    pub(super) sloped: bool,
    /// The height of each cell. Empty unless the user gave them.
    pub(super) heights: Vec<f32>,
    pub(super) embedding: Box<Embedding>,
    pub(super) landmarks: Option<Landmarks>,
    pub(super) routes: Option<Box<Prepared>>,
    /// Buffers that smoothing has left for the next time.
    pub(super) smoothers: Mutex<Vec<Smoother>>,
    pub(super) journal: Box<Journal>,
}

impl PathMap {
    /// The cells of a mesh, with a step across each shared edge. It copies what it needs. Steps cross
    /// the rim of a wrapped world's mesh.
    pub fn new(mesh: &Mesh, step: Step) -> Result<Self> {
        let graph = MeshGraph::new(mesh, step)?;
        let bare = Mesh {
            ids: mesh.ids.try_clone()?,
            origin: mesh.origin,
            join: mesh.join.clone(),
            ..Mesh::trusted(memory::copy(&mesh.positions)?, mesh.cells.try_clone()?)
        };
        Self::of_mesh(graph, Arc::new(bare))
    }

    /// As [`new`](Self::new), with no copy.
    pub(crate) fn sharing(mesh: Arc<Mesh>, step: Step) -> Result<Self> {
        Self::of_mesh(MeshGraph::new(&mesh, step)?, mesh)
    }

    fn of_mesh(graph: MeshGraph, mesh: Arc<Mesh>) -> Result<Self> {
        let mut map = Self::of(AnyGraph::Mesh(graph), mesh.cell_count())?;
        map.embedding.mesh = mesh.into();
        Ok(map)
    }

    /// Unit squares, with no mesh behind them. Cell `row * columns + column` has its center at
    /// `(column + 0.5, -row - 0.5)`.
    pub fn squares(columns: u32, rows: u32, neighbors: Neighbors, step: Step) -> Result<Self> {
        ensure!(
            columns > 0 && rows > 0,
            "the map is {columns} by {rows}; it needs at least 1 cell"
        );
        let cells = check::count("cells", u64::from(columns) * u64::from(rows), limits::MAX_CELLS)?;
        let mut squares = SquareGraph::new(columns, rows, neighbors, step)?;
        squares.walls_changed(&memory::zeroed(cells)?);
        Self::of(AnyGraph::Squares(squares), cells)
    }

    /// The cells of a triangle, square or hex grid, with a step across each edge and no mesh behind
    /// them. They have the grid's indices and centers, and steps cross its joins.
    ///
    /// ```
    /// use quadrille::grid::{HexGrid, HexTop, Wrap};
    /// use quadrille::path::{PathMap, Search, Searcher, Step};
    ///
    /// let world = HexGrid::rectangle(80, 50, 1.0, HexTop::Pointy)?.wrapped(Wrap::X)?;
    /// let map = PathMap::regular(&world, Step::One)?;
    /// assert_eq!(Searcher::new().find(&map, 1, 78, Search::default())?.cells, [1, 0, 79, 78]);
    /// # Ok::<(), quadrille::Error>(())
    /// ```
    pub fn regular(grid: &RegularGrid, step: Step) -> Result<Self> {
        Self::of_grid(grid, false, step)
    }

    /// As [`regular`](Self::regular), for squares with [eight neighbors](Neighbors::Eight). Unlike
    /// [`squares`](Self::squares), they may wrap and have any size, but searches do not jump.
    pub fn regular_with_diagonals(grid: &RegularGrid, step: Step) -> Result<Self> {
        ensure!(
            grid.corners_per_cell() == 4,
            "only squares have diagonal steps; make this grid's map without them"
        );
        Self::of_grid(grid, true, step)
    }

    fn of_grid(grid: &RegularGrid, diagonals: bool, step: Step) -> Result<Self> {
        let cells = check::count("cells in a path map", grid.cell_count(), limits::MAX_CELLS)?;
        Self::of(AnyGraph::Regular(RegularGraph::new(grid, diagonals, step)?), cells)
    }

    fn of(graph: AnyGraph, cells: usize) -> Result<Self> {
        Ok(Self {
            graph,
            walls: memory::zeroed(cells)?,
            costs: Costs::ones(cells),
            rules: Rules::default(),
            links: BTreeMap::new(),
            slopes: Slopes::FREE,
            sloped: false,
            heights: Vec::new(),
            embedding: Box::default(),
            landmarks: None,
            routes: None,
            smoothers: Mutex::default(),
            journal: Box::new(Journal::new()),
        })
    }

    /// The number of cells.
    #[inline]
    pub fn cell_count(&self) -> usize {
        self.walls.len()
    }

    /// The columns and rows, if this is a map of [`squares`](Self::squares).
    pub fn size(&self) -> Option<[u32; 2]> {
        match &self.graph {
            AnyGraph::Squares(squares) => Some([squares.columns, squares.rows]),
            AnyGraph::Mesh(_) | AnyGraph::Regular(_) => None,
        }
    }

    /// The cell at a column and a row of a map of [`squares`](Self::squares).
    pub fn square(&self, column: impl Into<i64>, row: impl Into<i64>) -> Result<u32> {
        let (column, row) = (column.into(), row.into());
        let [columns, rows] = self.size().ok_or_else(|| {
            invalid!("this map has no columns and rows; only a map of squares has")
        })?;
        ensure!(
            (0..columns.into()).contains(&column) && (0..rows.into()).contains(&row),
            "{column},{row} is outside the map of {columns} by {rows}; columns and rows count from 0"
        );
        Ok(row as u32 * columns + column as u32)
    }

    /// The center of a cell.
    pub fn center(&self, cell: u32) -> Result<Vec3> {
        self.check("cell", cell).map(|()| with_graph!(&self.graph, |graph| graph.center(cell)))
    }

    /// For each cell, whether it is a wall.
    #[inline]
    pub fn walls(&self) -> &[bool] {
        &self.walls
    }

    /// Makes a cell a wall, or opens it.
    pub fn set_wall(&mut self, cell: u32, wall: bool) -> Result<()> {
        self.check("cell", cell)?;
        if std::mem::replace(&mut self.walls[cell as usize], wall) != wall {
            with_graph!(&mut self.graph, |graph| graph.wall_changed(cell, &self.walls));
            self.changed(cell, !wall);
        }
        Ok(())
    }

    /// Sets for every cell whether it is a wall.
    pub fn set_walls(&mut self, walls: &[bool]) -> Result<()> {
        check::one_each("walls", walls.len(), "cell", self.cell_count())?;
        let changes = walls.iter().zip(&self.walls).filter(|(new, old)| new != old).count();
        if changes < walls.len() / 32 {
            return walls.iter().zip(0..).try_for_each(|(&wall, cell)| self.set_wall(cell, wall));
        }
        for (&wall, cell) in walls.iter().zip(0..) {
            if std::mem::replace(&mut self.walls[cell as usize], wall) != wall {
                self.changed(cell, !wall);
            }
        }
        with_graph!(&mut self.graph, |graph| graph.walls_changed(walls));
        Ok(())
    }

    /// The cost of a cell. A wall keeps its cost for when it is opened.
    pub fn cost(&self, cell: u32) -> Result<f32> {
        self.check("cell", cell).map(|()| self.costs.of(cell))
    }

    /// Sets what each unit of length costs on a step into `cell`: any finite number above 0.
    pub fn set_cost(&mut self, cell: u32, cost: f32) -> Result<()> {
        let old = self.cost(cell)?;
        check_cost(cell, cost)?;
        if cost != old {
            self.costs.set(cell, cost)?;
            self.changed(cell, cost < old);
        }
        Ok(())
    }

    /// Sets the cost of every cell. If one is refused, none is set.
    pub fn set_costs(&mut self, costs: &[f32]) -> Result<()> {
        check::one_each("costs", costs.len(), "cell", self.cell_count())?;
        costs.iter().zip(0..).try_for_each(|(&cost, cell)| check_cost(cell, cost))?;
        costs.iter().zip(0..).try_for_each(|(&cost, cell)| self.set_cost(cell, cost))
    }

    /// Whether searches use what [`prepare`](Self::prepare) made.
    pub fn is_prepared(&self) -> bool {
        self.landmarks.is_some()
    }

    #[inline]
    pub(super) fn changed(&mut self, cell: u32, cheaper: bool) {
        self.journal.record(cell);
        if cheaper {
            self.landmarks = None;
        }
    }

    #[inline]
    pub(crate) fn check(&self, name: &str, cell: u32) -> Result<()> {
        check::index(name, cell, self.cell_count())
    }

    pub(crate) fn check_all(&self, name: &str, cells: &[u32]) -> Result<()> {
        cells.iter().try_for_each(|&cell| self.check(name, cell))
    }

    /// The cost of a usual step.
    pub(super) fn usual_step(&self) -> f64 {
        self.costs.usual() * self.graph.usual_length()
    }
}
