//! Counts the work of all threads, and says when it has to end.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use damka_engine::Signals;
use web_time::Instant;

/// A longer time is as good as endless, and under this one no sum can overflow.
const LONGEST_TIME: Duration = Duration::from_secs(100 * 365 * 86_400);

/// When the solver gives up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SolveLimits {
    /// Default: 60 seconds.
    pub time: Duration,
    /// The most memory for proofs, in megabytes. It is taken only as needed, and a larger proof
    /// only takes longer. Default: 1,024.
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
    pub(crate) const ENDLESS: Self =
        Self { time: Duration::MAX, memory_mb: usize::MAX, nodes: None, thorough: false };
}

/// Is told of more nodes, and says whether the work may go on.
pub(crate) type Spend<'a> = &'a dyn Fn(u64) -> bool;

/// The same for work on several threads.
pub(crate) type SharedSpend<'a> = &'a (dyn Fn(u64) -> bool + Sync);

/// All the parts of a budget count their nodes and their time from its start.
#[derive(Clone, Copy)]
pub(crate) struct Budget<'a> {
    signals: &'a Signals,
    nodes: &'a AtomicU64,
    last_node: u64,
    started: Instant,
    end: Duration,
}

impl<'a> Budget<'a> {
    pub(crate) fn start(limits: SolveLimits, signals: &'a Signals, nodes: &'a AtomicU64) -> Self {
        let last_node = limits.nodes.unwrap_or(u64::MAX);
        Self { signals, nodes, last_node, started: Instant::now(), end: limits.time }
    }

    pub(crate) fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    pub(crate) fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    pub(crate) fn nodes_left(&self) -> u64 {
        self.last_node.saturating_sub(self.nodes())
    }

    pub(crate) fn time_left(&self) -> Duration {
        self.end.saturating_sub(self.elapsed()).min(LONGEST_TIME)
    }

    /// The next `nodes` of it.
    pub(crate) fn part(self, nodes: u64) -> Self {
        Self { last_node: self.last_node.min(self.nodes().saturating_add(nodes)), ..self }
    }

    /// A fraction of the nodes and of the time that are left.
    pub(crate) fn share(self, fraction: f64) -> Self {
        let end = self.elapsed() + self.time_left().mul_f64(fraction);
        Self { end, ..self }.part((self.nodes_left() as f64 * fraction) as u64)
    }

    /// Counts `nodes` more, and says whether the work may go on.
    pub(crate) fn spend(&self, nodes: u64) -> bool {
        self.nodes.fetch_add(nodes, Relaxed);
        !self.is_spent()
    }

    pub(crate) fn is_spent(&self) -> bool {
        self.nodes() >= self.last_node || self.signals.is_stopped() || self.elapsed() >= self.end
    }
}
