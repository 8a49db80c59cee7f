//! Voronoi cells round the points of a triangular lattice, each moved by a hash of its id.
//!
//! 1. `window` lists the sites of a chunk and its halo, and the lattice's triangles between them.
//! 2. `flips` moves the sites, and flips edges until the triangles are Delaunay's. It works in
//!    integers, so every chunk that sees a triangle finds the same.
//! 3. `cells` walks round each site, and `region` joins chunks into one mesh.

mod cells;
mod flips;
mod grid;
mod options;
mod region;
mod window;

pub use grid::VoronoiGrid;
pub use options::VoronoiOptions;
