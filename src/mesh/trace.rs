//! What a step that renumbers says about its result, so that a user's own arrays can follow.

/// Where each old vertex and cell went, after a step that merges them.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Remap {
    /// For each old vertex, its new index.
    pub vertices: Vec<u32>,
    /// For each old cell, its new index, or [`NONE`](super::NONE) if it was dropped.
    pub cells: Vec<u32>,
}

/// Where each new vertex and cell came from, after a step that splits or picks them. Each step
/// says what the entries index.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Sources {
    /// One entry for each new vertex.
    pub vertices: Vec<u32>,
    /// One entry for each new cell.
    pub cells: Vec<u32>,
}
