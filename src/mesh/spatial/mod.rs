//! The spatial indexes of a mesh.

mod tree;

pub(crate) use tree::{Bounds, BoxTree};

/// What a mesh builds on first use to find its cells by position.
#[derive(Debug, Clone, Default)]
pub(crate) struct Spatial {}

impl Spatial {
    /// The most bytes that the indexes of one chunk's mesh come to: the chunk cache sets them aside.
    pub fn most_bytes(_chunk: &super::Mesh) -> usize {
        0
    }
}
