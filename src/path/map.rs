//! The map that searches read: a graph, its walls and its costs.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use glam::Vec3;

use super::costs::{Costs, check_cost};
use super::graph::Graph;
use super::ground::Ground;
use super::journal::Journal;
use super::landmarks::Landmarks;
use super::lattice::Lattice;
use super::links::Links;
use super::regular::Regular;
use super::route::{Prepared, Spool};
use super::rules::Rules;
use super::shape::Shape;
use super::slopes::Slopes;
use super::step::{Neighbors, Step};
use crate::grid::RegularGrid;
use crate::{Mesh, Result, check, limits, memory};

/// Cells with walls and costs, ready to be searched. At first all are open and cost 1.
///
/// Any number of threads may search one map at once, each with its own
/// [`Searcher`](super::Searcher).
#[derive(Debug)]
pub struct PathMap {
    pub(super) shape: Shape,
    pub(super) walls: Vec<bool>,
    pub(super) costs: Costs,
    pub(super) rules: Rules,
    /// The cost of each link, and a bound on the length of the way between its ends without links.
    pub(super) links: BTreeMap<[u32; 2], (f32, f64)>,
    pub(super) slopes: Slopes,
    /// Whether they bear on any step: on level ground they do not.
    pub(super) sloped: bool,
    /// Empty unless the user gave them.
    pub(super) heights: Vec<f32>,
    pub(super) ground: Box<Ground>,
    pub(super) landmarks: Option<Landmarks>,
    pub(super) routes: Option<Box<Prepared>>,
    /// Buffers that smoothing has left for the next time.
    pub(super) spools: Mutex<Vec<Spool>>,
    pub(super) journal: Box<Journal>,
}

impl PathMap {
    /// The cells of a mesh, with a step across each shared edge. It copies what it needs. Steps cross
    /// the rim of a wrapped world's mesh.
    pub fn new(mesh: &Mesh, step: Step) -> Result<Self> {
        let links = Links::new(mesh, step)?;
        let bare = Mesh {
            ids: mesh.ids.try_clone()?,
            origin: mesh.origin,
            join: mesh.join.clone(),
            ..Mesh::trusted(memory::copy(&mesh.positions)?, mesh.cells.try_clone()?)
        };
        Self::of_links(links, Arc::new(bare))
    }

    /// As [`new`](Self::new), with no copy.
    pub(crate) fn sharing(mesh: Arc<Mesh>, step: Step) -> Result<Self> {
        Self::of_links(Links::new(&mesh, step)?, mesh)
    }

    fn of_links(links: Links, mesh: Arc<Mesh>) -> Result<Self> {
        let mut map = Self::of(Shape::Mesh(links), mesh.cell_count())?;
        map.ground.mesh = mesh.into();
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
        let mut lattice = Lattice::new(columns, rows, neighbors, step)?;
        lattice.walls_changed(&memory::zeroed(cells)?);
        Self::of(Shape::Squares(lattice), cells)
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
        Self::of(Shape::Regular(Regular::new(grid, diagonals, step)?), cells)
    }

    fn of(shape: Shape, cells: usize) -> Result<Self> {
        Ok(Self {
            shape,
            walls: memory::zeroed(cells)?,
            costs: Costs::ones(cells),
            rules: Rules::default(),
            links: BTreeMap::new(),
            slopes: Slopes::FREE,
            sloped: false,
            heights: Vec::new(),
            ground: Box::default(),
            landmarks: None,
            routes: None,
            spools: Mutex::default(),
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
        match &self.shape {
            Shape::Squares(lattice) => Some([lattice.columns, lattice.rows]),
            Shape::Mesh(_) | Shape::Regular(_) => None,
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
        self.check("cell", cell).map(|()| with_graph!(&self.shape, |graph| graph.center(cell)))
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
            with_graph!(&mut self.shape, |graph| graph.wall_changed(cell, &self.walls));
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
        with_graph!(&mut self.shape, |graph| graph.walls_changed(walls));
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
        self.costs.usual() * with_graph!(&self.shape, |graph| graph.usual_length())
    }
}
