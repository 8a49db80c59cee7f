//! The makers of regular grids.

use std::ops::Deref;

use glam::{DMat2, DVec2, IVec2, Vec2, dvec2};

use super::RegularGrid;
use super::extent::Extent;
use super::tiling::{self, Tiling};
use crate::{Result, check, limits};

const SQRT_3: f64 = 1.732_050_807_568_877_2;

/// The size of a cell. An `f32` converts to an edge, and a `Vec2` to a box.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum CellSize {
    /// The cell is a regular polygon with edges of this length.
    Edge(f32),
    /// The cell is stretched to fill a box of this width and height.
    Box(Vec2),
}

impl From<f32> for CellSize {
    fn from(edge: f32) -> Self {
        Self::Edge(edge)
    }
}

impl From<Vec2> for CellSize {
    fn from(size: Vec2) -> Self {
        Self::Box(size)
    }
}

impl CellSize {
    /// The cell's box, given that of a regular cell with edges of 1.
    fn in_box(self, regular: DVec2) -> Result<DVec2> {
        match self {
            Self::Edge(edge) => check::length("the edge", edge).map(|()| regular * f64::from(edge)),
            Self::Box(size) => {
                check::length("the cell's width", size.x)?;
                check::length("the cell's height", size.y).map(|()| size.as_dvec2())
            }
        }
    }
}

/// What a hex has at its top.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum HexTop {
    /// A corner. In a rectangle, odd rows lie half a cell to the right.
    #[default]
    Pointy,
    /// An edge. In a rectangle, odd columns lie half a cell lower.
    Flat,
}

impl HexTop {
    fn unit(self, size: CellSize) -> Result<DVec2> {
        Ok(match self {
            Self::Pointy => size.in_box(dvec2(SQRT_3, 2.0))? / dvec2(2.0, 4.0),
            Self::Flat => size.in_box(dvec2(2.0, SQRT_3))? / dvec2(4.0, 2.0),
        })
    }
}

fn rectangle(tiling: Tiling, columns: u32, rows: u32, unit: DVec2) -> Result<RegularGrid> {
    ensure!(
        columns > 0 && rows > 0,
        "the size is {columns} by {rows}; a grid needs at least 1 column and 1 row"
    );
    check::count("columns or rows", columns.max(rows), limits::MAX_REGULAR_SIDE)?;
    let extent = Extent::Rectangle { columns: columns.into(), rows: rows.into() };
    RegularGrid::new(tiling, extent, DMat2::IDENTITY, unit)
}

/// A [`RegularGrid`] of triangles.
///
/// ```
/// let mesh = quadrille::grid::TriangleGrid::rectangle(20, 10, 64.0)?.mesh()?;
/// assert_eq!((mesh.cell_count(), mesh.vertex_count()), (200, 121));
/// # Ok::<(), quadrille::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct TriangleGrid(RegularGrid);

impl TriangleGrid {
    /// Rows of triangles. The box of cell (x, y) lies `x * width / 2` to the right of the first
    /// and `y * height` below it. The triangle points up unless it [`is_flipped`](Self::is_flipped).
    pub fn rectangle(columns: u32, rows: u32, cell: impl Into<CellSize>) -> Result<Self> {
        let unit = cell.into().in_box(dvec2(1.0, SQRT_3 / 2.0))? / dvec2(2.0, 1.0);
        rectangle(Tiling::Triangle, columns, rows, unit).map(Self)
    }

    /// A pointy-topped hexagon with `side` triangles to a side, like a chunk of the organic grid.
    ///
    /// Its triangles point left and right, so its coordinates are a rectangle's turned a quarter
    /// turn counter-clockwise: x counts toward +Y and y toward +X. Cell (0, 0) points at the center
    /// from the right.
    pub fn hexagon(side: u32, cell: impl Into<CellSize>) -> Result<Self> {
        ensure!(side > 0, "the side is 0; a hexagon needs at least 1 triangle to a side");
        let unit = cell.into().in_box(dvec2(SQRT_3 / 2.0, 1.0))? / dvec2(1.0, 2.0);
        let turn = DMat2::from_cols(DVec2::NEG_Y, DVec2::X);
        RegularGrid::new(Tiling::Triangle, Extent::Triangles(side.into()), turn, unit).map(Self)
    }

    /// Whether a cell points the other way from cell (0, 0), as it does when `x + y` is odd.
    pub fn is_flipped(cell: IVec2) -> bool {
        tiling::is_flipped(cell.into())
    }
}

/// A [`RegularGrid`] of squares.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct SquareGrid(RegularGrid);

impl SquareGrid {
    /// Rows of squares, or of boxes.
    pub fn rectangle(columns: u32, rows: u32, cell: impl Into<CellSize>) -> Result<Self> {
        rectangle(Tiling::Square, columns, rows, cell.into().in_box(DVec2::ONE)?).map(Self)
    }
}

/// A [`RegularGrid`] of hexes.
///
/// ```
/// use quadrille::{glam::ivec2, grid::{HexGrid, HexTop}};
///
/// let grid = HexGrid::hexagon(2, 1.0, HexTop::Flat)?;
/// assert_eq!(grid.cell_count(), 19);
/// assert_eq!(grid.distance(ivec2(-2, 0), ivec2(2, -2)), 4);
/// # Ok::<(), quadrille::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct HexGrid(RegularGrid);

impl HexGrid {
    /// Staggered rows of hexes, in offset coordinates: x is the column and y the row.
    pub fn rectangle(
        columns: u32,
        rows: u32,
        cell: impl Into<CellSize>,
        top: HexTop,
    ) -> Result<Self> {
        let tiling = if top == HexTop::Pointy { Tiling::OddRows } else { Tiling::OddColumns };
        rectangle(tiling, columns, rows, top.unit(cell.into())?).map(Self)
    }

    /// `radius` rings round the hex (0, 0), in axial coordinates. For pointy hexes x counts to the
    /// right and y down and to the right; for flat ones, both are turned 30 degrees clockwise.
    pub fn hexagon(radius: u32, cell: impl Into<CellSize>, top: HexTop) -> Result<Self> {
        let turn = match top {
            HexTop::Pointy => DMat2::IDENTITY,
            HexTop::Flat => DMat2::from_cols(dvec2(1.5, 0.5), dvec2(-0.5, 0.5)),
        };
        RegularGrid::new(Tiling::Axial, Extent::Hexes(radius.into()), turn, top.unit(cell.into())?)
            .map(Self)
    }
}

macro_rules! is_a_regular_grid {
    ($($kind:ty),+) => {$(
        impl Deref for $kind {
            type Target = RegularGrid;

            fn deref(&self) -> &RegularGrid {
                &self.0
            }
        }

        impl From<$kind> for RegularGrid {
            fn from(grid: $kind) -> Self {
                grid.0
            }
        }
    )+};
}

is_a_regular_grid!(TriangleGrid, SquareGrid, HexGrid);
