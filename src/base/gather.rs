//! A result for each item, made on all threads.

use crate::{Result, memory, threads};

/// What `make` gives for each of `items`, in their order. A job is `per_job` of them.
pub(crate) fn gather<T: Sync, R: Send>(
    items: &[T],
    per_job: usize,
    make: impl Fn(&T) -> Result<R> + Sync,
) -> Result<Vec<R>> {
    let mut made = memory::collect(items.iter().map(|_| None))?;
    threads::for_each(made.chunks_mut(per_job).zip(items.chunks(per_job)), |(made, items)| {
        made.iter_mut()
            .zip(items)
            .try_for_each(|(slot, item)| make(item).map(|it| *slot = Some(it)))
    })?;
    memory::collect(made.into_iter().map(|made| made.expect("every job has run")))
}
