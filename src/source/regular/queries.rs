//! A regular grid's place in the plane, and its constant-time answers.

use std::ops::Range;

use glam::{DMat2, DVec2, I64Vec2, IVec2, Vec2, dvec2, i64vec2};

use super::extent::Extent;
use super::tiling::Tiling;
use crate::coords::{NO_CELL, checked};
use crate::{Result, check, limits};

/// A triangle, square or hex grid. It stores no cells, so it is `Copy` and answers in constant time.
///
/// [`TriangleGrid`](super::TriangleGrid), [`SquareGrid`](super::SquareGrid) and
/// [`HexGrid`](super::HexGrid) make one. A cell has coordinates (x, y), where y counts rows toward
/// -Y, and an index into the grid's [`mesh`](Self::mesh). A rectangle starts with its top left at
/// the origin, and a hexagon with its center there.
///
/// ```
/// use quadrille::{glam::{ivec2, vec2}, grid::SquareGrid};
///
/// let grid = SquareGrid::rectangle(4, 3, 10.0)?;
/// let cell = grid.cell_at(vec2(25.0, -12.0)).unwrap();
/// assert_eq!((cell, grid.index(cell)), (ivec2(2, 1), Some(6)));
/// assert_eq!(grid.center(cell), vec2(25.0, -15.0));
/// assert_eq!(grid.distance(cell, ivec2(0, 0)), 3);
/// # Ok::<(), quadrille::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct RegularGrid {
    pub(super) tiling: Tiling,
    pub(super) extent: Extent,
    /// A lattice point lies at `turn * point * unit + origin`. Turning keeps whole numbers whole,
    /// so a vertex is rounded only once.
    pub(super) turn: DMat2,
    pub(super) unit: DVec2,
    pub(super) origin: DVec2,
    to_lattice: DMat2,
    /// The columns and the rows after which the grid repeats; 0 where it ends.
    pub(super) repeat: I64Vec2,
}

impl RegularGrid {
    pub(super) fn new(tiling: Tiling, extent: Extent, turn: DMat2, unit: DVec2) -> Result<Self> {
        let (cells, most) = (extent.cell_count(), limits::MAX_REGULAR_CELLS);
        ensure_limit!(
            cells <= most as i128,
            "{cells} cells are past the limit of {most}, which is all that an index can number; \
             ask for fewer, or use an endless grid"
        );
        let unit = unit * dvec2(1.0, -1.0);
        let to_lattice = turn.inverse() * DMat2::from_diagonal(unit.recip());
        let (origin, repeat) = (DVec2::ZERO, I64Vec2::ZERO);
        let mut grid = Self { tiling, extent, turn, unit, origin, to_lattice, repeat };
        let (min, max) = grid.exact_bounds();
        grid.origin -= match extent {
            Extent::Rectangle { .. } => dvec2(min.x, max.y),
            _ => min.midpoint(max),
        };
        Ok(grid)
    }

    /// The same grid, with the middle of its [`bounds`](Self::bounds) at `point`.
    pub fn centered_on(mut self, point: Vec2) -> Result<Self> {
        ensure!(point.is_finite(), "the center is {point}; it must be finite");
        self.origin = DVec2::ZERO;
        let (min, max) = self.exact_bounds();
        self.origin = point.as_dvec2() - min.midpoint(max);
        Ok(self)
    }

    /// The number of cells.
    #[inline]
    pub fn cell_count(&self) -> usize {
        self.extent.cell_count() as usize
    }

    /// The number of vertices in the grid's [`mesh`](Self::mesh).
    pub fn vertex_count(&self) -> usize {
        let count = match (self.extent, self.corners_per_cell()) {
            (Extent::Rectangle { columns, rows }, 3) => (columns + 2) * (rows + 1) / 2,
            (Extent::Rectangle { columns, rows }, 4) => (columns + 1) * (rows + 1),
            (Extent::Rectangle { columns, rows }, _) => 2 * (columns + 1) * (rows + 1) - 2,
            (Extent::Triangles(side), _) => 3 * side * (side + 1) + 1,
            (Extent::Hexes(radius), _) => 6 * (radius + 1).pow(2),
        };
        count.try_into().unwrap_or(usize::MAX)
    }

    /// The number of edges that have a cell on one side only. A join has none.
    pub fn border_edge_count(&self) -> usize {
        let count = match self.extent {
            Extent::Triangles(side) => 6 * side,
            Extent::Hexes(radius) => 6 * (2 * radius + 1),
            Extent::Rectangle { columns, rows } => {
                // Between the first and the last, every second column or row is alike.
                let alike = |count: i64| {
                    [
                        (0, 1),
                        (count - 1, (count - 1).min(1)),
                        (1, (count - 1) / 2),
                        (2, (count - 2) / 2),
                    ]
                };
                let cells = alike(columns).into_iter().flat_map(|x| alike(rows).map(|y| (x, y)));
                let open = |cell: I64Vec2| {
                    self.corners_per_cell() - self.neighbors(cell.as_ivec2()).count()
                };
                cells.map(|((x, wide), (y, high))| open(i64vec2(x, y)) as i64 * wide * high).sum()
            }
        };
        count.try_into().unwrap_or(usize::MAX)
    }

    /// The area of all cells together.
    pub fn area(&self) -> f64 {
        // In the units of the lattice.
        let cell = if self.corners_per_cell() == 6 { 6.0 } else { 1.0 };
        (cell * self.turn.determinant() * self.unit.element_product()).abs()
            * self.cell_count() as f64
    }

    /// The columns and the rows, if the grid is a rectangle.
    pub fn size(&self) -> Option<[u32; 2]> {
        match self.extent {
            Extent::Rectangle { columns, rows } => Some([columns as u32, rows as u32]),
            _ => None,
        }
    }

    /// The number of corners, and so of edges, that each cell has: 3, 4 or 6.
    pub fn corners_per_cell(&self) -> usize {
        self.tiling.corner_count()
    }

    /// The least and the greatest corner of the box round the grid.
    pub fn bounds(&self) -> (Vec2, Vec2) {
        let (min, max) = self.exact_bounds();
        (min.as_vec2(), max.as_vec2())
    }

    /// The index of the cell with these coordinates, if the grid has it. In a rectangle it is
    /// `y * columns + x`. Where the grid wraps, every copy of a cell has its index.
    #[inline]
    pub fn index(&self, cell: IVec2) -> Option<u32> {
        let home = self.wrap_round(cell.into());
        (cell != NO_CELL && self.extent.contains(home)).then(|| self.extent.index(home) as u32)
    }

    /// The coordinates of the cell with this index.
    #[inline]
    pub fn coordinates(&self, index: u32) -> Result<IVec2> {
        check::index("cell", index, self.cell_count())?;
        Ok(self.extent.cell(index).as_ivec2())
    }

    /// The mean of a cell's corners. The cell may lie outside the grid.
    #[inline]
    pub fn center(&self, cell: IVec2) -> Vec2 {
        self.exact_center(cell).as_vec2()
    }

    #[inline]
    pub(crate) fn exact_center(&self, cell: IVec2) -> DVec2 {
        self.place(self.tiling.center(cell.into()))
    }

    /// The straight distance between the centers of two cells, which no join shortens. It is the same
    /// wherever the two lie.
    pub(crate) fn span(&self, from: IVec2, to: IVec2) -> f64 {
        // Centers lie on sixths of the lattice.
        let [from, to] = [from, to].map(|cell| (self.tiling.center(cell.into()) * 6.0).round());
        (self.turn * (to - from) * self.unit).length() / 6.0
    }

    /// Each row's y, and its values of x, in the order of the indices.
    pub(crate) fn rows(&self) -> impl Iterator<Item = (i32, Range<i32>)> + use<> {
        let extent = self.extent;
        extent.rows().map(move |y| (y as i32, extent.row(y).start as i32..extent.row(y).end as i32))
    }

    /// The positions of a cell's corners, counter-clockwise. Edge `k` starts at corner `k`. The cell
    /// may lie outside the grid.
    #[inline]
    pub fn cell_corners(&self, cell: IVec2) -> impl ExactSizeIterator<Item = Vec2> + Clone + use<> {
        self.exact_corners(cell).map(|corner| corner.as_vec2())
    }

    #[inline]
    pub(crate) fn exact_corners(
        &self,
        cell: IVec2,
    ) -> impl ExactSizeIterator<Item = DVec2> + Clone + use<> {
        let grid = *self;
        let corners = self.tiling.corners(cell.into()).into_iter();
        corners.map(move |corner| grid.place(grid.tiling.vertex(corner)))
    }

    /// The cells of the grid that share an edge with `cell`, in the order of its edges.
    #[inline]
    pub fn neighbors(&self, cell: IVec2) -> impl Iterator<Item = IVec2> + Clone + use<> {
        let extent = self.extent;
        self.across(cell).filter(move |&other| extent.contains(other.into()))
    }

    /// The cell across each edge of `cell`, counter-clockwise, whether or not the grid has it.
    #[inline]
    pub fn across(&self, cell: IVec2) -> impl Iterator<Item = IVec2> + Clone + use<> {
        let grid = *self;
        let others = self.tiling.neighbors(cell.into());
        others.map(move |other| checked([cell], |_| grid.wrap_round(other)))
    }

    /// The fewest steps across edges from one cell to another, were the grid endless and open. Where
    /// it wraps, that may be across the join.
    #[inline]
    pub fn distance(&self, from: IVec2, to: IVec2) -> u64 {
        self.tiling.distance(from.into(), self.copy_near(to.into(), from.into()))
    }

    /// The cells of the grid at a [`distance`](Self::distance) of at most `radius` from `center`,
    /// once each, row after row.
    pub fn range(&self, center: IVec2, radius: u32) -> impl Iterator<Item = IVec2> + Clone + use<> {
        let (grid, reach) = (*self, i64::from(radius));
        // No step changes a coordinate by more than 1.
        let near = move |axis: usize, all: Range<i64>| {
            let (middle, period) = (i64::from(center[axis]), grid.repeat[axis]);
            match period {
                0 => all.start.max(middle - reach)..all.end.min(middle + reach + 1),
                _ if 2 * reach >= period => all,
                _ => middle - reach..middle + reach + 1,
            }
        };
        let row = move |y| near(0, grid.extent.row(y)).map(move |x| i64vec2(x, y));
        let cells = near(1, grid.extent.rows()).flat_map(row);
        cells
            .map(move |cell| grid.wrap_round(cell).as_ivec2())
            .filter(move |&cell| grid.distance(center, cell) <= radius.into())
    }

    /// The cell that holds `point`, if there is one. A point on an edge or a vertex, the border's
    /// too, belongs to one of the cells that touch it, and always to the same. Where the grid
    /// wraps, a point beyond the join is in a copy of a cell, and gets that cell.
    #[inline]
    pub fn cell_at(&self, point: Vec2) -> Option<IVec2> {
        // One lies in each cell round a vertex, for when the first guess is just past the border.
        const NUDGES: [[f64; 2]; 6] =
            [[0., 1.], [0., -1.], [2., 1.], [2., -1.], [-2., 1.], [-2., -1.]];
        let point = self.to_lattice * (point.as_dvec2() - self.origin);
        if !point.abs().cmplt(DVec2::splat(1e11)).all() {
            return None;
        }
        let inside = |point| {
            Some(self.wrap_round(self.tiling.cell_at(point)))
                .filter(|&cell| self.extent.contains(cell))
        };
        let nudged = || NUDGES.iter().find_map(|&way| inside(point + DVec2::from(way) * 1e-4));
        inside(point).or_else(nudged).map(|cell| cell.as_ivec2())
    }

    /// The copy of a cell that lies within the grid, along the axes that wrap.
    #[inline]
    pub(super) fn wrap_round(&self, cell: I64Vec2) -> I64Vec2 {
        let round = |value: i64, period: i64| match period == 0 || (0..period).contains(&value) {
            true => value,
            false => value.rem_euclid(period),
        };
        i64vec2(round(cell.x, self.repeat.x), round(cell.y, self.repeat.y))
    }

    /// The copy of `cell` that is nearest `other`. Each kind of cell is symmetric about both axes, so
    /// the nearest in the plane is also the fewest steps away.
    #[inline]
    pub(super) fn copy_near(&self, cell: I64Vec2, other: I64Vec2) -> I64Vec2 {
        if self.repeat == I64Vec2::ZERO {
            return cell;
        }
        let apart = self.tiling.center(cell) - self.tiling.center(other);
        let laps = (apart / self.lattice_period()).round();
        cell - DVec2::select(laps.is_finite_mask(), laps, DVec2::ZERO).as_i64vec2() * self.repeat
    }

    /// How far apart two copies of a cell are on the lattice.
    #[inline]
    pub(super) fn lattice_period(&self) -> DVec2 {
        (self.tiling.center(self.repeat) - self.tiling.center(I64Vec2::ZERO)).round()
    }

    #[inline]
    fn place(&self, lattice: DVec2) -> DVec2 {
        self.turn * lattice * self.unit + self.origin
    }

    fn exact_bounds(&self) -> (DVec2, DVec2) {
        let rows = self.extent.rows();
        let telling = [rows.start, rows.start + 1, 0, rows.end - 1];
        let cells =
            telling.into_iter().filter(|y| rows.contains(y)).flat_map(|y| self.extent.row_ends(y));
        cells
            .flat_map(|cell| self.tiling.corners(cell))
            .map(|corner| self.place(self.tiling.vertex(corner)))
            .fold((DVec2::INFINITY, DVec2::NEG_INFINITY), |(min, max), at| {
                (min.min(at), max.max(at))
            })
    }
}
