//! Names for the chunks, cells and vertices of the infinite grid.

use std::fmt;

use bytemuck::{Pod, Zeroable};

/// A hexagon of the infinite grid, in axial coordinates: `q` grows toward +X, and `r` toward 60
/// degrees counter-clockwise from it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, Zeroable)]
#[repr(C)]
pub struct Chunk {
    /// The first axial coordinate.
    pub q: i32,
    /// The second axial coordinate.
    pub r: i32,
}

impl Chunk {
    /// The chunk at (0, 0).
    pub const ORIGIN: Self = Self::new(0, 0);

    /// The chunk at `(q, r)`.
    pub const fn new(q: i32, r: i32) -> Self {
        Self { q, r }
    }

    /// The number of steps from chunk to chunk that lead to `other`.
    pub fn distance(self, other: Self) -> u64 {
        let q = i64::from(other.q) - i64::from(self.q);
        let r = i64::from(other.r) - i64::from(self.r);
        q.abs().max(r.abs()).max((q + r).abs()) as u64
    }
}

impl fmt::Display for Chunk {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "({}, {})", self.q, self.r)
    }
}

/// The lasting name of a cell or of a vertex of the infinite grid, fit for a save file.
///
/// Cells and vertices are numbered separately. A vertex on a border belongs to one chunk.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, Zeroable)]
#[repr(C)]
pub struct Id {
    /// The chunk that it belongs to.
    pub chunk: Chunk,
    /// Its number within that chunk.
    pub index: u32,
}

impl Id {
    /// Number `index` of the chunk at `(q, r)`.
    pub const fn new(q: i32, r: i32, index: u32) -> Self {
        Self { chunk: Chunk::new(q, r), index }
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "({}, {}, {})", self.chunk.q, self.chunk.r, self.index)
    }
}

impl From<Id> for (i32, i32, u32) {
    fn from(id: Id) -> Self {
        (id.chunk.q, id.chunk.r, id.index)
    }
}
