//! The triangles that draw each cell.
