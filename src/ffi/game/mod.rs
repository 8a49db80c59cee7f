//! Terrain, layers, and a game's world.

mod layer;
mod terrain;
mod world;

pub use {layer::*, terrain::*, world::*};
