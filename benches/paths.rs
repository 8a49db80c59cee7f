//! Benchmarks of paths.

fn main() {}
