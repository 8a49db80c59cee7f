//! Sets of chunks to ask for.

use crate::Chunk;

/// Some chunks of a grid. A mesh of them lists its cells chunk by chunk.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Region<'a> {
    /// The chunks within `radius` steps of `center`, row by row. Radius 0 is one chunk, and each
    /// more adds those that touch them: 1 is seven hexagons, or nine boxes.
    Around {
        /// The chunk in the middle.
        center: Chunk,
        /// The most steps from it.
        radius: u32,
    },
    /// Rows of chunks with rising `r`, each with rising `q`. Every second row of hexagons is half a
    /// chunk to the right, so the whole is a rectangle.
    Rectangle {
        /// The chunk at the bottom left.
        first: Chunk,
        /// Chunks in a row.
        columns: u32,
        /// Rows.
        rows: u32,
    },
    /// These chunks, in this order. Repeats count once.
    Chunks(&'a [Chunk]),
}
