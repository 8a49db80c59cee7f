//! Benchmarks of steps.

fn main() {}
