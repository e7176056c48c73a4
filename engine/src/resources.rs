//! How much of the machine an engine takes.

/// The most threads that an engine takes.
pub const MAX_THREADS: usize = 256;
/// The largest transposition table, in megabytes.
pub const MAX_HASH_MB: usize = 65_536;

/// The stack of a thread that searches or solves. Both recurse, and need more than the default.
pub const STACK_BYTES: usize = 16 << 20;

/// An engine's threads and memory. The default is one thread and 64 MB.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Resources {
    /// With one thread, a search by depth or nodes is exactly repeatable.
    pub threads: usize,
    /// The size of the transposition table, in megabytes.
    pub hash_mb: usize,
}

impl Default for Resources {
    fn default() -> Self {
        Self { threads: 1, hash_mb: 64 }
    }
}

impl Resources {
    /// The same with this many threads.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// The same with a transposition table of this many megabytes.
    #[must_use]
    pub fn with_hash_mb(self, hash_mb: usize) -> Self {
        Self { hash_mb, ..self }
    }
}
