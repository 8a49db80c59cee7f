//! Each kind of grid: where its chunks come from.

mod organic;
mod plane;
mod planet;
mod regular;
mod stitched;
mod tilings;

pub use {organic::*, plane::*, planet::*, regular::*, tilings::*};
