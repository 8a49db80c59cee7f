//! Walls over a mesh, and the links between open cells.
