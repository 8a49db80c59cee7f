//! The materials and objects of a mesh.
