//! `QuadrilleWorld`, with a file for each group of its methods.

mod blocks;
mod cells;
mod changes;
mod class;
mod heights;
mod layers;
mod paths;
mod picking;
mod saves;
pub mod searches;
mod settings;
mod walking;

pub use cells::cells_of;
pub use changes::Watch;
pub use class::QuadrilleWorld;
pub use layers::Key;
