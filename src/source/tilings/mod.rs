//! Endless grids of other shapes: any tiling that repeats, and Voronoi cells.

mod patterns;
mod repeat;
mod voronoi;

pub use patterns::Pattern;
pub use voronoi::{VoronoiGrid, VoronoiOptions};
