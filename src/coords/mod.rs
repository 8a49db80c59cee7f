//! The coordinates of hexes, squares and triangles, and arithmetic on them. Nothing here allocates.
//!
//! [`Hex`], [`Square`], [`Square8`] and [`Triangle`] are pairs of `i32`, and [`Coord`] has what they
//! all can do. They are the coordinates that [regular grids](crate::grid::RegularGrid) use: the
//! first grows to the right, and the second down the rows, toward -Y.
//!
//! ```
//! use quadrille::coords::{Coord, Hex};
//!
//! let (archer, target) = (Hex::new(1, -2), Hex::new(4, -1));
//! assert_eq!(archer.distance(target), 4);
//! assert!(archer.ring(4).any(|hex| hex == target));
//! assert_eq!(archer.line_to(target).len(), 5);
//! assert_eq!(target.rotate(archer, 3), archer - (target - archer));
//! ```
//!
//! Nothing panics or wraps round. A result that does not fit in an `i32` is `NONE`, such as
//! [`Hex::NONE`]. So is all that is worked out from that, and no grid has such a cell.

#[macro_use]
mod pair;

mod coord;
mod hex;
mod lattice;
mod outline;
mod square;
mod triangle;
mod walks;
mod width;

pub use coord::Coord;
pub use hex::{Hex, Offset};
pub(crate) use lattice::Lattice;
pub use outline::{Corner, Edge};
pub use square::{Square, Square8};
pub use triangle::Triangle;
pub(crate) use width::{NO_CELL, checked};
