//! A result for each item, made on all threads.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::{Result, memory, threads};

/// What `make` gives for each of `items`, in their order. A job is `per_job` of them.
pub(crate) fn gather<T: Send, R: Send>(
    items: impl IntoIterator<Item = T, IntoIter: ExactSizeIterator>,
    per_job: usize,
    make: impl Fn(T) -> Result<R> + Sync,
) -> Result<Vec<R>> {
    gather_with(items.into_iter(), per_job, || Ok(()), |(), item| make(item))
}

/// What `make` gives for each run of `per_job` numbers below `count`, in their order.
pub(crate) fn gather_runs<R: Send>(
    count: usize,
    per_job: usize,
    make: impl Fn(Range<usize>) -> Result<R> + Sync,
) -> Result<Vec<R>> {
    let runs = (0..count).step_by(per_job).map(|first| first..count.min(first + per_job));
    gather(runs, 1, make)
}

/// Whether a quick `test` holds for every item. It has no branch, so that it can use vectors.
pub(crate) fn holds_for_all<T: Sync>(items: &[T], test: impl Fn(&T) -> bool + Sync) -> bool {
    let holds = AtomicBool::new(true);
    let _cannot_fail = threads::for_each(items.chunks(1 << 18), |run| {
        if holds.load(Relaxed) && !run.iter().fold(true, |all, item| all & test(item)) {
            holds.store(false, Relaxed);
        }
        Ok(())
    });
    holds.into_inner()
}

/// As [`gather`], with a scratch value made once for each thread that takes part.
pub(crate) fn gather_with<T: Send, R: Send, S>(
    items: impl ExactSizeIterator<Item = T>,
    per_job: usize,
    scratch: impl Fn() -> Result<S> + Sync,
    make: impl Fn(&mut S, T) -> Result<R> + Sync,
) -> Result<Vec<R>> {
    if items.len() <= per_job {
        let (mut made, mut scratch) = (memory::with_capacity(items.len())?, scratch()?);
        for item in items {
            made.push(make(&mut scratch, item)?);
        }
        return Ok(made);
    }
    let mut items = memory::collect(items.map(Some))?;
    let mut made = memory::collect(items.iter().map(|_| None))?;
    let jobs = made.chunks_mut(per_job).zip(items.chunks_mut(per_job));
    threads::for_each_with(jobs, scratch, |scratch, (made, items)| {
        let mut all = made.iter_mut().zip(items.iter_mut().filter_map(Option::take));
        all.try_for_each(|(slot, item)| make(scratch, item).map(|it| *slot = Some(it)))
    })?;
    memory::collect(made.into_iter().map(|made| made.expect("every job has run")))
}
