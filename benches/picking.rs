//! Benchmarks of picking.

fn main() {}
