//! The most that a town may hold.

/// Layers of blocks.
pub const MAX_LAYERS: usize = 256;
/// Tiles in one tile set.
pub const MAX_TILES: usize = 10_000;
/// Vertices of the ground that a town is grown on.
pub const MAX_TOWN_VERTICES: usize = 100_000;
