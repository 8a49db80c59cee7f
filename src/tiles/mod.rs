//! Blocks, and the tiles that draw them.
//!
//! A user fills [`Block`]s, which stand on vertices. Tiles are drawn in cells: the states of a
//! cell's corners pick a tile and a rotation, and the tile is stretched to fit.
//!
//! ```
//! use quadrille::tiles::{Block, Blocks, TileSet};
//! use quadrille::{Chunk, glam::dvec2, grid::OrganicGrid};
//!
//! let mut blocks = Blocks::new(OrganicGrid::new(7), 0.25)?;
//! let vertex = blocks.ground().vertex_at(dvec2(0.3, 0.4))?;
//! let redraw = blocks.fill(Block { vertex, layer: 0 })?;
//! let mesh = blocks.mesh_cells(&TileSet::built_in()?, &redraw, Chunk::ORIGIN)?;
//! assert_eq!(mesh.weld(1e-5)?.border_edge_count()?, 0);
//! # Ok::<(), quadrille::Error>(())
//! ```

mod blocks;
mod buffers;
mod catalog;
mod class;
mod column;
mod draw;
mod dress;
mod edit;
mod faces;
mod fan;
mod fit;
mod floors;
mod gate;
mod join;
mod kind;
pub(crate) mod look;
mod mapping;
mod misfits;
mod name;
mod paint;
mod parts;
mod pattern;
mod pieces;
mod quad;
mod ray;
mod redraw;
mod rim;
mod set;
mod sides;
mod submeshes;
mod tile;
mod yards;

pub use blocks::{Block, Blocks, LayeredCell};
pub use class::{LayeredTile, QuadShape, QuadTile, Turn};
pub(crate) use column::{Column, KIND_WORDS};
pub use draw::PlacedTile;
pub use faces::{BlockHit, Face};
pub use fit::{Fitting, fit};
#[cfg(feature = "town")]
pub(crate) use floors::SEA;
pub use kind::Kind;
#[cfg(feature = "town")]
pub(crate) use name::corner_digits;
pub use name::{Corner, TileName};
pub use paint::Paint;
#[cfg(feature = "town")]
pub(crate) use paint::id_bits;
#[cfg(feature = "io")]
pub(crate) use rim::rim;
pub use set::TileSet;
