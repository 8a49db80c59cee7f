//! What the benchmarks share.

use std::time::Duration;

use criterion::Criterion;

/// Short runs on one thread. A benchmark of several threads sets the count itself.
pub fn quick() -> Criterion {
    quadrille::threads::set(1).expect("one thread");
    Criterion::default()
        .sample_size(10)
        .nresamples(2000)
        .warm_up_time(Duration::from_millis(100))
        .measurement_time(Duration::from_millis(400))
}
