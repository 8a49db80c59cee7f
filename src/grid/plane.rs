//! A plane of triangles, and the shapes that it bends into.
