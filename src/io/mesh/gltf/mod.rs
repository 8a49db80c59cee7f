//! glTF 2.0: read as binary and as text, and written as binary.
//!
//! The `gltf` crate splits and parses a file. Its validator and its iterators panic on some damaged
//! files, so every index and range is checked here, where it is used.

mod accessor;
mod contents;
mod document;
mod geometry;
mod materials;
mod read;
mod scene;
mod unread;
mod write;
mod write_materials;

pub(super) use document::is_gltf;
pub(super) use read::read;
pub(super) use write::{write, write_objects};
