//! Maps of squares: the files of the Moving AI benchmarks, and pictures of routes.

mod draw;
mod read;

pub use draw::draw_routes;
pub use read::{Scenario, read_grid_map, read_scenarios};
