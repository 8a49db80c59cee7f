//! The outline of a set of cells.
