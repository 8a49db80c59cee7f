//! Heights, bending and smooth normals.
