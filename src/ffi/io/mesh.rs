//! Meshes to and from files.
