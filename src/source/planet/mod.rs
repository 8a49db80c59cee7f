//! The organic grid on a sphere.
//!
//! Chunks are the cells of a Goldberg polyhedron, each with the plane's lattice inside.
//!
//! 1. `net` names the chunks and their neighbors, in integers, on an unfolded icosahedron.
//! 2. `map` carries that net to the sphere so that areas stay even, and `globe` is the layout.
//! 3. `draft` pairs a chunk's triangles and cuts them into quads, from a `template`.
//! 4. `seams` joins drafts, and `parcel` relaxes some of them together with their halo (`sweep`).
//! 5. `build` writes patches, or one mesh of a region.

mod build;
mod degrees;
mod draft;
mod globe;
mod grid;
mod map;
mod net;
mod parcel;
mod seams;
mod sweep;
mod template;

pub use grid::Planet;
