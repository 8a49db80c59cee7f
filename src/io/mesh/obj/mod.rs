//! Wavefront OBJ, and its `.mtl` files of materials.

mod assemble;
mod labels;
mod many;
mod mtl;
mod names;
mod nodes;
mod read;
mod save;
mod statements;
mod words;
mod write;

pub(in crate::io) use many::ObjFiles;
pub(super) use names::Names;
pub(super) use read::read;
pub use read::{load_obj, read_obj};
pub(super) use save::{library_path, needs_library, save_objects, save_with_materials};
pub(super) use write::write;
