//! Maps of squares: the files of the Moving AI benchmarks, and pictures of routes and sight.

mod draw;
mod read;

pub use draw::{draw_routes, draw_sight};
pub use read::{Scenario, read_grid_map, read_scenarios};
