//! The solver's threads. Without an operating system, or if that refuses them, there is one.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// Fewer items are not worth waking a thread for.
const CHUNK_ITEMS: usize = 256;

pub(crate) struct Pool(#[cfg(feature = "os")] Option<rayon::ThreadPool>);

#[cfg(feature = "os")]
impl Pool {
    pub(crate) fn new(threads: usize) -> Self {
        let builder = rayon::ThreadPoolBuilder::new().stack_size(damka_engine::STACK_BYTES);
        Self((threads > 1).then(|| builder.num_threads(threads).build().ok()).flatten())
    }

    pub(crate) fn threads(&self) -> usize {
        self.0.as_ref().map_or(1, rayon::ThreadPool::current_num_threads)
    }

    /// Gives each of `workers` a thread. The first has the caller's, which may poll for signals.
    pub(crate) fn each<W: Send>(&self, workers: &mut [W], work: impl Fn(&mut W) + Sync) {
        match (&self.0, workers) {
            (Some(pool), [first, others @ ..]) => without_stealing(|| {
                pool.in_place_scope(|scope| {
                    others.iter_mut().for_each(|worker| scope.spawn(|_| work(worker)));
                    work(first);
                })
            }),
            (_, workers) => workers.iter_mut().for_each(work),
        }
    }

    pub(crate) fn sort<T: Ord + Send>(&self, items: &mut [T]) {
        use rayon::slice::ParallelSliceMut;

        match &self.0 {
            Some(pool) if items.len() > 16 * CHUNK_ITEMS => {
                without_stealing(|| pool.install(|| items.par_sort_unstable()))
            }
            _ => items.sort_unstable(),
        }
    }
}

/// A thread of the caller's own rayon pool would take up that pool's next task while it waits for
/// ours. That may be a whole other solution, during which this one's time runs out.
#[cfg(feature = "os")]
fn without_stealing(work: impl FnOnce() + Send) {
    if rayon::current_thread_index().is_none() {
        return work();
    }
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(damka_engine::STACK_BYTES);
        thread.spawn_scoped(scope, work).expect("the system has given the pool its threads");
    });
}

#[cfg(not(feature = "os"))]
impl Pool {
    pub(crate) fn new(_threads: usize) -> Self {
        Self()
    }

    pub(crate) fn threads(&self) -> usize {
        1
    }

    pub(crate) fn each<W: Send>(&self, workers: &mut [W], work: impl Fn(&mut W) + Sync) {
        workers.iter_mut().for_each(work);
    }

    pub(crate) fn sort<T: Ord + Send>(&self, items: &mut [T]) {
        items.sort_unstable();
    }
}

impl Pool {
    /// What `work` makes of each chunk of `items`, in their order.
    pub(crate) fn map_chunks<W: Send, T: Sync, U: Send>(
        &self,
        workers: &mut [W],
        items: &[T],
        work: impl Fn(&mut W, &[T]) -> U + Sync,
    ) -> Vec<U> {
        let mut results = Vec::from_iter(items.chunks(CHUNK_ITEMS).map(|_| None));
        let count = workers.len().min(results.len());
        let queue = Mutex::new(items.chunks(CHUNK_ITEMS).zip(&mut results));
        let next = || lock(&queue).next();
        self.each(&mut workers[..count], |worker| {
            while let Some((chunk, result)) = next() {
                *result = Some(work(worker, chunk));
            }
        });
        results.into_iter().flatten().collect()
    }
}

pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(all(test, feature = "os"))]
mod tests {
    use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
    use std::time::Duration;

    use rayon::prelude::*;

    use super::Pool;

    #[test]
    fn a_caller_on_a_rayon_thread_ends_one_task_before_it_begins_the_next() {
        let is_busy = AtomicBool::new(false);
        let task = |_| {
            assert!(!is_busy.swap(true, Relaxed));
            Pool::new(2)
                .each(&mut [0, 20], |&mut ms| std::thread::sleep(Duration::from_millis(ms)));
            is_busy.store(false, Relaxed);
        };
        let callers = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
        callers.install(|| (0..4).into_par_iter().with_max_len(1).for_each(task));
    }
}
