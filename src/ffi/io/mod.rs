//! Pictures and files. A library built without the `io` feature lacks these functions.

mod format;
mod grid_map;
mod mesh;
mod rules;
mod saves;
mod scene;
mod tiles;
mod world;

pub use {format::*, grid_map::*, mesh::*, rules::*, saves::*, scene::*, tiles::*, world::*};
