//! Triangle, square and hex grids.
