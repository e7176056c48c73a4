//! The helper threads, which search beside the calling thread and sleep between searches.

use damka_words::{Result, ensure, error};
#[cfg(feature = "os")]
pub(crate) use pooled::Helpers;
#[cfg(not(feature = "os"))]
pub(crate) use single::Helpers;

/// The most threads that an engine takes.
pub const MAX_THREADS: usize = 256;
/// The stack of a thread that searches or solves. Both recurse, and need more than the default.
pub const STACK_BYTES: usize = 16 << 20;

impl Helpers {
    /// `threads` counts the calling thread too.
    pub(crate) fn start(threads: usize) -> Result<Self> {
        ensure!(
            (1..=MAX_THREADS).contains(&threads),
            ThreadsOutOfRange,
            threads,
            most = MAX_THREADS
        );
        Self::spawn(threads - 1).ok_or_else(|| error!(ThreadsRefused, threads))
    }
}

#[cfg(feature = "os")]
mod pooled {
    use std::thread::{self, JoinHandle};
    use std::{mem, process};

    use rayon::{ThreadPool, ThreadPoolBuilder};

    pub(crate) struct Helpers {
        pool: Option<ThreadPool>,
        threads: Vec<JoinHandle<()>>,
        /// The process that has the threads.
        owner: u32,
    }

    /// A dropped pool only tells its threads to end, and a library must not be unloaded under them.
    impl Drop for Helpers {
        fn drop(&mut self) {
            if self.owner != process::id() {
                // After a fork, as Python's multiprocessing makes, there are none to wait for.
                return mem::forget((self.pool.take(), mem::take(&mut self.threads)));
            }
            self.pool = None;
            for thread in self.threads.drain(..) {
                let _ = thread.join();
            }
        }
    }

    impl Helpers {
        /// `None` if the system will not start that many.
        pub(super) fn spawn(count: usize) -> Option<Self> {
            let mut helpers = Self { pool: None, threads: Vec::new(), owner: process::id() };
            if count == 0 {
                return Some(helpers);
            }
            let builder = ThreadPoolBuilder::new().num_threads(count).spawn_handler(|worker| {
                let thread = thread::Builder::new().stack_size(super::STACK_BYTES);
                helpers.threads.push(thread.spawn(|| worker.run())?);
                Ok(())
            });
            helpers.pool = Some(builder.build().ok()?);
            Some(helpers)
        }

        /// Runs `lead` on this thread and each of `jobs` on a helper, and waits for them all.
        pub(crate) fn run<T>(
            &self,
            jobs: impl Iterator<Item = impl FnOnce() + Send>,
            lead: impl FnOnce() -> T,
        ) -> T {
            let Some(pool) = &self.pool else { return lead() };
            pool.in_place_scope(|scope| {
                for job in jobs {
                    scope.spawn(|_| job());
                }
                lead()
            })
        }
    }
}

/// Without an operating system there are no helpers.
#[cfg(not(feature = "os"))]
mod single {
    pub(crate) struct Helpers;

    impl Helpers {
        pub(super) fn spawn(count: usize) -> Option<Self> {
            (count == 0).then_some(Self)
        }

        pub(crate) fn run<T>(&self, _jobs: impl Iterator, lead: impl FnOnce() -> T) -> T {
            lead()
        }
    }
}
