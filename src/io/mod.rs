//! Pictures and files.

mod draw;
mod file;
mod grid_map;
mod mesh;
mod png_file;
mod rows;
mod rules;
mod saves;
mod scene;
mod tiles;
mod tint;
mod world;

pub use file::{Format, read_file, text, write_file};
pub use {draw::*, grid_map::*, mesh::*, rules::*, scene::*, tiles::*, tint::*, world::*};
