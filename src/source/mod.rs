//! Each kind of grid: where its chunks come from.

mod organic;
mod plane;
mod planet;
mod regular;
mod remake;
mod stitched;
mod tilings;

pub(crate) use remake::remake;
pub use {organic::*, plane::*, planet::*, regular::*, tilings::*};
