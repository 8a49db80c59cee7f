//! What lies at a point, in an area or along a line.
//!
//! The queries are methods of [`Mesh`](crate::Mesh) and of [`OrganicGrid`](crate::grid::OrganicGrid).
//! All but `raycast` look from above, so they ignore Z. A cell includes its edges and corners.
//!
//! ```
//! use quadrille::{glam::dvec2, grid::OrganicGrid};
//!
//! let grid = OrganicGrid::new(7);
//! let cell = grid.cell_at(dvec2(-1000.5, 20.25))?;
//! let mut near = Vec::new();
//! grid.cells_in_circle(dvec2(-1000.5, 20.25), 1.0, &mut near)?;
//! assert!(near.contains(&cell));
//! # Ok::<(), quadrille::Error>(())
//! ```

mod area;
mod chunks;
mod ground;
mod point;
mod ray;

pub use area::Crossing;
pub(crate) use area::{Area, collect_sorted};
pub use ground::Ground;
pub(crate) use ground::{Land, Name, Piece, Pieces};
pub(crate) use point::{Target, check_point};
pub use ray::{Hit, Ray};
pub(crate) use ray::{Shot, cast_each};
