//! The dual of a mesh.
