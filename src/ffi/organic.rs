//! The organic grid.
