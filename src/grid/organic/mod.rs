//! The organic quad grid of the game Townscaper: one hexagon of it, or the endless plane.
//!
//! A region of the built-in grid is made in four passes over flat buffers:
//!
//! 1. `layout` pairs the triangles of each chunk, and of the chunks round them.
//! 2. `join` numbers the vertices and cells of the whole region.
//! 3. `cells` writes each chunk's quads and neighbors, from tables of integers (`template`).
//! 4. `field` relaxes tiles of chunks together with their halo (`sweep`), and writes positions.

mod build;
mod cache;
mod cells;
mod custom;
mod field;
mod frame;
mod hexagon;
mod infinite;
mod join;
mod lattice;
mod layout;
mod options;
mod patch;
mod region;
mod stream;
mod sweep;
mod template;

pub use hexagon::{Stage, organic_hexagon};
pub use infinite::OrganicGrid;
pub(crate) use lattice::neighbor;
pub use options::OrganicOptions;
pub use patch::Patch;
pub use region::Region;
pub(crate) use region::checked_chunk;
pub use stream::Streamer;
