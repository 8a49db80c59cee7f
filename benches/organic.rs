//! Benchmarks of organic.

fn main() {}
