//! Makers of meshes.

mod organic;
mod plane;
mod regular;

pub use {organic::*, plane::*, regular::*};
