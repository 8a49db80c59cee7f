//! Benchmarks of world.

fn main() {}
