//! How many threads the library uses. No answer depends on it.
//!
//! The library keeps a rayon pool of its own, because the global one can be neither resized nor
//! joined, and an engine must be able to unload us. Work that starts inside another rayon pool
//! stays in that pool. A forked child has none of its parent's threads, and starts its own.

use std::sync::atomic::{AtomicU32, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, TryLockError};
use std::thread::JoinHandle;

use crate::{Result, check, limits};

/// The number of threads; 0 until it is first needed.
static COUNT: AtomicUsize = AtomicUsize::new(0);
static WORKERS: Mutex<Option<Workers>> = Mutex::new(None);
/// The process that the workers run in; 0 until they are first needed.
static OWNER: AtomicU32 = AtomicU32::new(0);
/// How often workers have been told to stop.
static RETIRED: AtomicU32 = AtomicU32::new(0);
/// The workers that are busy in the background. A frame must not wait for them to come free.
static IN_BACKGROUND: AtomicUsize = AtomicUsize::new(0);

/// How often a thread that has done its part gives way to others before it sleeps: for about 0.2 ms.
const PATIENCE: usize = 1000;

struct Workers {
    pool: Arc<rayon::ThreadPool>,
    handles: Vec<JoinHandle<()>>,
}

/// Sets the number of threads, the caller's included: 0 is all cores, the default.
///
/// The present workers finish their work and are joined, and new ones start when a large job needs
/// them. So after `set(1)` no thread of the library is left.
pub fn set(count: usize) -> Result<()> {
    check::count("threads", count, limits::MAX_THREADS)?;
    ensure!(
        !Sharing::active(),
        "the thread count cannot be set from a callback; set it before the call"
    );
    let retired = {
        let mut workers = workers();
        COUNT.store(count, Relaxed);
        RETIRED.fetch_add(1, Relaxed);
        workers.as_mut().and_then(|workers| workers.take())
    };
    if let Some(Workers { pool, handles }) = retired {
        drop(pool);
        handles.into_iter().for_each(|handle| drop(handle.join()));
    }
    Ok(())
}

/// The number of threads that a large job is shared among.
pub fn count() -> usize {
    if COUNT.load(Relaxed) == 0 {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let _ = COUNT.compare_exchange(0, cores.min(limits::MAX_THREADS), Relaxed, Relaxed);
    }
    COUNT.load(Relaxed).max(1)
}

/// The number of threads that would take part in work that this one starts now.
pub(crate) fn at_hand() -> usize {
    if Sharing::active() { 1 } else { count().saturating_sub(IN_BACKGROUND.load(Relaxed)).max(1) }
}

/// Runs every job. A single job stays on the caller's thread and allocates nothing, so cut work
/// into jobs of 50 microseconds or more. If some fail, the error is that of the earliest.
#[inline]
pub(crate) fn for_each<J>(
    jobs: impl Iterator<Item = J> + Send,
    work: impl Fn(J) -> Result<()> + Sync,
) -> Result<()> {
    for_each_with(jobs, || Ok(()), |(), job| work(job))
}

/// As [`for_each`], with a scratch value made once for each thread that takes part.
#[inline]
pub(crate) fn for_each_with<J, S>(
    mut jobs: impl Iterator<Item = J> + Send,
    scratch: impl Fn() -> Result<S> + Sync,
    work: impl Fn(&mut S, J) -> Result<()> + Sync,
) -> Result<()> {
    match jobs.size_hint().1.unwrap_or(usize::MAX) {
        // A query from C is a batch of one, and would spend more on the queue than on its answer.
        0 | 1 => jobs.next().map_or(Ok(()), |job| work(&mut scratch()?, job)),
        most => queued(most, jobs, scratch, work),
    }
}

fn queued<J, S>(
    most: usize,
    jobs: impl Iterator<Item = J> + Send,
    scratch: impl Fn() -> Result<S> + Sync,
    work: impl Fn(&mut S, J) -> Result<()> + Sync,
) -> Result<()> {
    let queue = Mutex::new((jobs.enumerate(), None));
    let drain = || {
        let mut own = None;
        loop {
            let next = match &mut *lock(&queue) {
                (jobs, None) => jobs.next(),
                (_, Some(_)) => None,
            };
            let Some((index, job)) = next else { return };
            let ready = match &mut own {
                Some(own) => Ok(own),
                None => scratch().map(|made| own.insert(made)),
            };
            if let Err(error) = ready.and_then(|own| work(own, job)) {
                let failure = &mut lock(&queue).1;
                if failure.as_ref().is_none_or(|(earliest, _)| index < *earliest) {
                    *failure = Some((index, error));
                }
            }
        }
    };
    share(most, &drain);
    lock(&queue).1.take().map_or(Ok(()), |(_, error)| Err(error))
}

/// Calls `drain` on the caller's thread and on as many others as `jobs` can keep busy.
fn share(jobs: usize, drain: &(dyn Fn() + Sync)) {
    let helpers = at_hand().min(jobs) - 1;
    if helpers == 0 {
        return drain();
    }
    let drain = &|| Sharing::during(drain);
    fn spread<'a>(scope: &rayon::Scope<'a>, left: &'a AtomicUsize, drain: &'a (dyn Fn() + Sync)) {
        for _ in 0..left.load(Relaxed) {
            scope.spawn(|_| {
                drain();
                left.fetch_sub(1, Relaxed);
            });
        }
        drain();
        // The others are at their last jobs. Were this thread to sleep, waking it would take longer.
        (0..PATIENCE).take_while(|_| left.load(Relaxed) > 0).for_each(|_| std::thread::yield_now());
    }
    let left = &AtomicUsize::new(helpers);
    if rayon::current_thread_index().is_some() {
        rayon::in_place_scope(|scope| spread(scope, left, drain));
    } else if let Some(pool) = pool() {
        pool.in_place_scope(|scope| spread(scope, left, drain));
    } else {
        drain();
    }
}

/// Has a worker call `step(true)` until that returns false. Other jobs get their turn between the
/// calls. When the workers must stop, a last call is `step(false)`. False if there are no workers.
pub(crate) fn in_background(step: impl Fn(bool) -> bool + Send + 'static) -> bool {
    let retired = RETIRED.load(Relaxed);
    let Some(pool) = pool() else { return false };
    pool.spawn(move || {
        IN_BACKGROUND.fetch_add(1, Relaxed);
        while Sharing::during(|| step(RETIRED.load(Relaxed) == retired)) {
            rayon::yield_now();
        }
        IN_BACKGROUND.fetch_sub(1, Relaxed);
    });
    true
}

/// The workers of this process. There can be none if it was forked while another thread held them.
fn workers() -> Option<MutexGuard<'static, Option<Workers>>> {
    // Nothing else forks, and the web has no process to ask about.
    let process = if cfg!(unix) { std::process::id() } else { 1 };
    let _ = OWNER.compare_exchange(0, process, Relaxed, Relaxed);
    if OWNER.load(Relaxed) == process {
        return Some(lock(&WORKERS));
    }
    let mut workers = match WORKERS.try_lock() {
        Ok(workers) => workers,
        Err(TryLockError::Poisoned(workers)) => workers.into_inner(),
        Err(TryLockError::WouldBlock) => return None,
    };
    if OWNER.swap(process, Relaxed) != process {
        // To drop them would wake threads that are not here, through locks that they may have held.
        std::mem::forget(workers.take());
        IN_BACKGROUND.store(0, Relaxed);
    }
    Some(workers)
}

/// The pool, started on first use. Where threads cannot be had, the caller does all the work.
fn pool() -> Option<Arc<rayon::ThreadPool>> {
    let mut workers = workers()?;
    if workers.is_none() && count() > 1 {
        let mut handles = Vec::new();
        let built = rayon::ThreadPoolBuilder::new()
            .num_threads(count() - 1)
            .spawn_handler(|worker| {
                let builder = std::thread::Builder::new().name("quadrille".into());
                handles.push(builder.spawn(|| worker.run())?);
                Ok(())
            })
            .build();
        match built {
            Ok(pool) => *workers = Some(Workers { pool: Arc::new(pool), handles }),
            Err(_) => {
                handles.into_iter().for_each(|handle| drop(handle.join()));
                COUNT.store(1, Relaxed);
            }
        }
    }
    workers.as_ref().map(|workers| Arc::clone(&workers.pool))
}

/// Marks a thread that is doing its part of a shared job. Work that it starts is not shared again,
/// and it may not join the workers, which wait for it.
struct Sharing(bool);

thread_local!(static SHARING: std::cell::Cell<bool> = const { std::cell::Cell::new(false) });

impl Sharing {
    fn active() -> bool {
        SHARING.get()
    }

    fn during<T>(work: impl FnOnce() -> T) -> T {
        let _restore = Self(SHARING.replace(true));
        work()
    }
}

impl Drop for Sharing {
    fn drop(&mut self) {
        SHARING.set(self.0);
    }
}

/// Locks a mutex whose content stays valid if a holder panics.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
