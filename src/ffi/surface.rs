//! Steps on the surface of any mesh.
