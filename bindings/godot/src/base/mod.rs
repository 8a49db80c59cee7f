//! What every class needs: errors, conversions, and the engine's own classes.

#[macro_use]
mod error;
#[macro_use]
mod values;

pub mod engine;
pub mod ids;
mod library;
pub mod meshes;
pub mod points;
mod problem;

pub use error::{Answer, Failure, report};
pub use problem::Problem;
pub use values::*;
