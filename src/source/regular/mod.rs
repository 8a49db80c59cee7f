//! Triangle, square and hex grids: one [`RegularGrid`], and a maker for each kind.

mod build;
mod endless;
mod kinds;
mod queries;
mod shape;
mod tiling;

pub use kinds::{CellSize, HexGrid, HexTop, SquareGrid, TriangleGrid};
pub use queries::RegularGrid;
