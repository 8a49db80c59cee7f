//! Grids that wrap.
