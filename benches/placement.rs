//! Benchmarks of placement.

fn main() {}
