//! Blocks and tiles.
