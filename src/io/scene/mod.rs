//! Scenes for tower placement.

mod draw;
mod read;

pub use draw::draw_placement;
pub use read::{load_scene, read_scene};
