//! What a solution may cost.

use std::time::Duration;

/// When the solver gives up. Each field has a `with_` method that sets it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SolveLimits {
    /// Default: 60 seconds.
    pub time: Duration,
    /// The most memory for proofs, in megabytes. It is taken only as needed. Default: 1,024.
    pub memory_mb: usize,
    /// The most positions to look at. With one thread, that makes a solution repeatable. Default:
    /// `None`.
    pub nodes: Option<u64>,
    /// Once the position is solved, spend all that is left on the quickest win, the duals and the
    /// other first moves. Default: `false`, which gives them about as long as the proof took, and
    /// a fraction of a second at least.
    pub thorough: bool,
}

impl Default for SolveLimits {
    fn default() -> Self {
        Self { time: Duration::from_secs(60), memory_mb: 1024, nodes: None, thorough: false }
    }
}

impl SolveLimits {
    /// Sets [`SolveLimits::time`].
    #[must_use]
    pub fn with_time(self, time: Duration) -> Self {
        Self { time, ..self }
    }

    /// Sets [`SolveLimits::memory_mb`].
    #[must_use]
    pub fn with_memory_mb(self, memory_mb: usize) -> Self {
        Self { memory_mb, ..self }
    }

    /// Sets [`SolveLimits::nodes`], to a number or `None`.
    #[must_use]
    pub fn with_nodes(self, nodes: impl Into<Option<u64>>) -> Self {
        Self { nodes: nodes.into(), ..self }
    }

    /// Sets [`SolveLimits::thorough`].
    #[must_use]
    pub fn with_thorough(self, thorough: bool) -> Self {
        Self { thorough, ..self }
    }
}
