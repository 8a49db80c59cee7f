//! The organic quad grid of the game Townscaper: one hexagon of it, or the endless plane.
//!
//! A `region` of the built-in grid, or its `patches`, are made in four passes over flat buffers:
//!
//! 1. `pairs` pairs the triangles of each chunk, and of the chunks round them (`spokes`).
//! 2. `join` numbers the vertices and cells of the whole region.
//! 3. `cells` writes each chunk's quads and neighbors, from tables of integers (`template`).
//! 4. `field` relaxes parcels of chunks together with their halo (`front`, `sweep`), and writes positions.

mod cells;
mod field;
mod front;
mod grid;
mod hexagon;
mod join;
mod lattice;
mod options;
mod pairs;
mod patches;
mod region;
mod spokes;
mod sweep;
mod template;

pub use grid::OrganicGrid;
pub use hexagon::{Stage, organic_hexagon};
pub use options::OrganicOptions;

pub(super) use {
    field::halo_rings,
    hexagon::{Hexagon, chunk_seed},
    lattice::CELL_SIDE,
};
