//! Names for the chunks, cells, vertices and edges of a grid.

use std::fmt;

use bytemuck::{Pod, Zeroable};

/// A part of a grid that is made and drawn as one. On the organic grid it is a hexagon: `q` grows
/// toward +X, and `r` toward 60 degrees counter-clockwise from it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, Zeroable)]
#[repr(C)]
pub struct Chunk {
    /// The first coordinate.
    pub q: i32,
    /// The second coordinate.
    pub r: i32,
}

impl Chunk {
    /// The chunk at (0, 0).
    pub const ORIGIN: Self = Self::new(0, 0);

    /// The chunk at `(q, r)`.
    pub const fn new(q: i32, r: i32) -> Self {
        Self { q, r }
    }

    /// Both coordinates as one number. Seeds, saves and solutions depend on it.
    #[inline]
    pub(crate) fn bits(self) -> u64 {
        u64::from(self.q as u32) << 32 | u64::from(self.r as u32)
    }

    /// The number of steps from chunk to chunk that lead to `other`, where chunks are hexagons.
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

macro_rules! lasting_ids {
    ($($(#[$doc:meta])* $name:ident;)+) => {$(
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, Zeroable)]
        #[repr(C)]
        pub struct $name {
            /// The chunk that it belongs to.
            pub chunk: Chunk,
            /// Its number within that chunk. It is not an index into a mesh.
            pub index: u32,
        }

        impl $name {
            /// Stands for none: what lies outside a finite grid, or across its border.
            pub const NONE: Self = Self::new(0, 0, u32::MAX);

            /// Number `index` of the chunk at `(q, r)`.
            pub const fn new(q: i32, r: i32, index: u32) -> Self {
                Self { chunk: Chunk::new(q, r), index }
            }

            /// This id, unless it is [`NONE`](Self::NONE).
            #[inline]
            pub fn some(self) -> Option<Self> {
                (self.index != u32::MAX).then_some(self)
            }
        }

        impl From<$name> for (i32, i32, u32) {
            #[inline]
            fn from(id: $name) -> Self {
                (id.chunk.q, id.chunk.r, id.index)
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                write!(f, "({}, {}, {})", self.chunk.q, self.chunk.r, self.index)
            }
        }
    )+};
}

lasting_ids! {
    /// The lasting name of a cell, fit for a save file.
    ///
    /// Neither a vertex's id nor a mesh's index can stand for it:
    ///
    /// ```compile_fail,E0308
    /// let grid = quadrille::grid::OrganicGrid::new(7);
    /// grid.cell_center(grid.vertex_at([0.0, 0.0]).unwrap());
    /// ```
    ///
    /// ```compile_fail,E0308
    /// quadrille::grid::OrganicGrid::new(7).cell_center(5);
    /// ```
    CellId;
    /// The lasting name of a vertex, fit for a save file. One on a border belongs to one chunk.
    VertexId;
}

/// An edge, as one of its cells sees it. Side `k` starts at the cell's corner `k`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, Zeroable)]
#[repr(C)]
pub struct Edge {
    /// The cell.
    pub cell: CellId,
    /// Which of its sides.
    pub side: u32,
}

impl Edge {
    /// Stands for what lies across the border of a finite grid.
    pub const NONE: Self = Self { cell: CellId::NONE, side: u32::MAX };
}
