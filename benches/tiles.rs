//! Benchmarks of tiles.

fn main() {}
