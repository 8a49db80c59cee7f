//! Tile sets from files.
