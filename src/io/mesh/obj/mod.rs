//! Wavefront OBJ.

mod model;
mod read;
mod words;
mod write;

pub use read::{load_obj, read_obj};
pub(super) use write::write;
