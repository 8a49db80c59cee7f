//! Rules for the solver from files, and its solutions as files.

mod art;
mod read;
mod write;

pub use art::TileArt;
pub use read::{load_rules, read_rules};
pub use write::{SolutionStyle, write_solution};
