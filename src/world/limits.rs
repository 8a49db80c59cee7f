//! The most that a world map may ask for.

/// Tiles in one world map.
pub const MAX_WORLD_TILES: usize = 1 << 28;
/// Octaves of noise.
pub const MAX_OCTAVES: usize = 16;
/// How far from the origin noise is sampled, in features of its finest octave, or in units if
/// those are smaller. Further out, `f64` could not tell neighboring samples apart.
pub const MAX_NOISE_REACH: f64 = 1e13;
/// Steps of the cave automaton in one map.
pub const MAX_CAVE_STEPS: usize = 100;
/// Maps that one `world` command makes.
pub const MAX_WORLD_COUNT: usize = 10_000;
/// Tiles, or pixels, in all the maps that one `world` command makes.
pub const MAX_WORLD_BATCH: u64 = 10_000_000_000;
