//! Triangle, square and hex grids: one [`RegularGrid`], and a maker for each kind.

mod build;
mod endless;
mod extent;
mod kinds;
mod queries;
mod ruler;
mod tiling;
mod wrap;

pub(crate) use endless::endless_of_recipe;
pub use kinds::{CellSize, HexGrid, HexTop, SquareGrid, TriangleGrid};
pub use queries::RegularGrid;
pub(crate) use ruler::Ruler;
