//! The most that tower placement may ask for.

/// Towers in one placement.
pub const MAX_TOWERS: usize = 10_000_000;
/// Segments in all the paths of one placement, and paths.
pub const MAX_SEGMENTS: usize = 10_000_000;
/// How far from the origin a tower, a path or a spot may be along an axis; also the greatest
/// radius or clearance.
pub const MAX_PLACEMENT_COORDINATE: f64 = 1e12;
/// Towers and segments that one snap may have to get past.
pub const MAX_SNAP_OBSTACLES: usize = 4096;
/// Spots that one snap may have waiting to be tried.
pub const MAX_SNAP_SPOTS: usize = 1 << 20;
