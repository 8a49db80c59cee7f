//! Each kind of grid: where its chunks come from.

mod organic;
mod plane;
mod regular;
mod stitched;

pub use {organic::*, plane::*, regular::*};
