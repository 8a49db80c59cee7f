//! Scenes for tower placement.

mod draw;
mod read;

pub use draw::draw_placement;
pub use read::read_scene;
