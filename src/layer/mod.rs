//! A value for each cell, vertex or edge of a grid.
//!
//! A [`Layer`] has a base, which is a constant or a function of the chunk, and edits on top. Only
//! the edits take lasting memory.
//!
//! ```
//! use quadrille::layer::Layer;
//! use quadrille::{CellId, grid::OrganicGrid};
//!
//! let grid = OrganicGrid::new(7);
//! let mut owners = Layer::<CellId, u8>::constant(&grid, 0)?;
//! let cell = grid.cell_at([1000.0, 0.0])?;
//! owners.set(cell, 3)?;
//! assert_eq!(owners.get(cell)?, 3);
//! assert_eq!(owners.chunk(cell.chunk)?[cell.index as usize], 3);
//! # Ok::<(), quadrille::Error>(())
//! ```

mod edits;
mod place;
mod typed;
mod values;

pub(crate) use edits::{Change, ChunkEdits, Edits, Key, Undo, new_stamp};
pub use place::Place;
pub(crate) use place::{Kind, Sealed, keys_of};
pub use typed::Layer;
pub(crate) use values::{Base, Filled, Values};
