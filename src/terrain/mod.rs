//! Heights on any grid.
//!
//! [`Grid::with_terrain`](crate::Grid::with_terrain) gives a grid with the same ids whose vertices a
//! [`Terrain`] has lifted. Meshes, queries, rays, blocks and paths then all see that one surface.
//!
//! ```
//! use quadrille::grid::OrganicGrid;
//! use quadrille::{query::Ray, terrain::Terrain, world::NoiseOptions};
//!
//! let hills = OrganicGrid::new(7).with_terrain(Terrain::noise(7, NoiseOptions::default(), 8.0)?)?;
//! let hit = hills.raycast(Ray::new([0.0, 0.0, 20.0], [1.0, 0.0, -1.0]))?.unwrap();
//! assert!(hills.patch(hit.cell.chunk)?.mesh().normals().is_some());
//! # Ok::<(), quadrille::Error>(())
//! ```

mod distant;
mod draft;
mod lifted;
mod relief;
mod sculpt;
mod surface;

pub(crate) use lifted::Edited;
pub(crate) use relief::Relief;
pub use relief::Terrain;
pub use sculpt::Brush;
