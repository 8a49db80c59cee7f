//! Benchmarks of meshes.

fn main() {}
