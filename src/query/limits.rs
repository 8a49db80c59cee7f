//! The most that a query may ask for.

/// Chunks that one box, circle or segment may reach on the infinite grid.
pub const MAX_QUERY_CHUNKS: usize = 10_000;
/// The magnitude of a coordinate, a radius or a direction in a query.
pub const MAX_QUERY_COORDINATE: f64 = 1e39;
