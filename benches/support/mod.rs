//! What the benchmarks share.

use std::time::Duration;

use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, Criterion, SamplingMode, Throughput};

pub type Group<'a> = BenchmarkGroup<'a, WallTime>;

/// A group whose benchmarks each work on `elements` things.
#[allow(dead_code)]
pub fn group<'a>(criterion: &'a mut Criterion, name: &str, elements: usize) -> Group<'a> {
    let mut group = criterion.benchmark_group(name);
    group.sampling_mode(SamplingMode::Flat).throughput(Throughput::Elements(elements as u64));
    group
}

/// Short runs on one thread. A benchmark of several threads sets the count itself.
pub fn quick() -> Criterion {
    quadrille::threads::set(1).expect("one thread");
    Criterion::default()
        .sample_size(10)
        .nresamples(2000)
        .warm_up_time(Duration::from_millis(100))
        .measurement_time(Duration::from_millis(400))
}
