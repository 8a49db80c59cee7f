//! Meshes whose cells lie over one another: levels, with their bridges, roofs and crates.
//!
//! `overlap` tells whether a mesh is one. `feet` finds where things stand on its floors, `carve` cuts
//! the floors into convex parts along those lines, and `carving` says which parts lead to which.

mod carve;
mod carving;
mod feet;
mod flat;
mod overlap;
mod triangle;

pub(crate) use carving::Carving;
