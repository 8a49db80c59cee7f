//! What lies at a point, in an area or along a line.
//!
//! The queries are methods of [`Grid`](crate::Grid), which gives ids. It asks the [`Mesh`](crate::Mesh)
//! of each chunk, which has the same methods and gives indices. All but `raycast` look from above, so
//! they ignore Z. On a planet, those that take a point in space look toward its center. A cell includes its edges and corners.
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
mod cast;
mod course;
mod curved;
mod floor;
mod point;
mod ray;
mod spot;
mod under;

pub use area::Crossing;
pub(crate) use area::collect_sorted;
pub(crate) use course::{Followed, too_long};
pub(crate) use floor::{check_place, misfit};
pub(crate) use ray::Shot;
pub use ray::{Hit, Ray};
pub(crate) use spot::Spot;
