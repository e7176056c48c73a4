//! The helper threads, which search beside the calling thread and sleep between searches.

#[cfg(feature = "os")]
use std::{mem, process, thread};

use damka_words::{Result, ensure};

/// The most threads that an engine takes.
pub const MAX_THREADS: usize = 256;
/// The stack of a thread that searches or solves. Both recurse, and need more than the default.
pub const STACK_BYTES: usize = 16 << 20;

/// A lone thread has no pool, and without an operating system there can be none.
#[derive(Default)]
pub(crate) struct Helpers(#[cfg(feature = "os")] Option<Pool>);

impl Helpers {
    /// `threads` counts the calling thread too.
    pub(crate) fn start(threads: usize) -> Result<Self> {
        let most = MAX_THREADS;
        ensure!((1..=most).contains(&threads), ThreadsOutOfRange, threads, most);
        #[cfg(feature = "os")]
        if threads > 1
            && let Some(pool) = Pool::start(threads - 1)
        {
            return Ok(Self(Some(pool)));
        }
        ensure!(threads == 1, ThreadsRefused, threads);
        Ok(Self::default())
    }

    /// Runs `lead` on this thread and each of `jobs` on a helper, and waits for them all.
    #[cfg_attr(not(feature = "os"), expect(unused_variables))]
    pub(crate) fn run<T>(
        &self,
        jobs: impl Iterator<Item = impl FnOnce() + Send>,
        lead: impl FnOnce() -> T,
    ) -> T {
        #[cfg(feature = "os")]
        if let Some(Pool { workers: Some(workers), .. }) = &self.0 {
            return workers.in_place_scope(|scope| {
                jobs.for_each(|job| scope.spawn(|_| job()));
                lead()
            });
        }
        lead()
    }
}

#[cfg(feature = "os")]
struct Pool {
    workers: Option<rayon::ThreadPool>,
    threads: Vec<thread::JoinHandle<()>>,
    /// The process that has the threads.
    owner: u32,
}

#[cfg(feature = "os")]
impl Pool {
    /// `None` if the system will not start that many.
    fn start(count: usize) -> Option<Self> {
        let mut pool = Self { workers: None, threads: Vec::new(), owner: process::id() };
        let builder = rayon::ThreadPoolBuilder::new().num_threads(count).spawn_handler(|worker| {
            let thread = thread::Builder::new().stack_size(STACK_BYTES);
            pool.threads.push(thread.spawn(|| worker.run())?);
            Ok(())
        });
        pool.workers = Some(builder.build().ok()?);
        Some(pool)
    }
}

/// Rayon only tells its threads to end, and a library must not be unloaded under them.
#[cfg(feature = "os")]
impl Drop for Pool {
    fn drop(&mut self) {
        if self.owner != process::id() {
            // After a fork, as Python's multiprocessing makes, there are none to wait for.
            return mem::forget((self.workers.take(), mem::take(&mut self.threads)));
        }
        self.workers = None;
        for thread in self.threads.drain(..) {
            let _ = thread.join();
        }
    }
}
