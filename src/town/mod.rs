//! Ready-made art: the built-in tiles, the town grower and the sea.
//!
//! They are [`TileSet::built_in`](crate::tiles::TileSet::built_in),
//! [`Blocks::grow_town`](crate::tiles::Blocks::grow_town),
//! [`Blocks::furnish_town`](crate::tiles::Blocks::furnish_town) and
//! [`Blocks::mesh_with_sea`](crate::tiles::Blocks::mesh_with_sea). A game with its own art leaves out
//! the feature `town`, and links none of this.

mod built_in;
mod colors;
mod furnish;
mod graph;
mod grounds;
mod grow;
mod houses;
mod model;
mod plan;
mod sea;
mod survey;
mod walls;

pub use grow::town_site;
