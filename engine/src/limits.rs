use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// The deepest iteration.
pub const MAX_DEPTH: u32 = 100;

/// The engine's own clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clock {
    /// All the time that may be spent now, this move's increment included.
    pub left: Duration,
    /// What each later move adds.
    pub increment: Duration,
    /// The moves until the clock is filled again, if it ever is.
    pub moves: Option<u32>,
}

impl Clock {
    /// A clock that has to last the whole game.
    pub fn new(left: Duration, increment: Duration) -> Self {
        Self { left, increment, moves: None }
    }
}

/// When a search ends: at the first limit that it meets. The default has none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// The last iteration.
    pub depth: Option<u32>,
    /// Positions visited, over all threads.
    pub nodes: Option<u64>,
    /// Time for this search.
    pub move_time: Option<Duration>,
    /// A clock, of which the engine takes a share.
    pub clock: Option<Clock>,
    /// Answer a lone legal move at once, without a deep score.
    pub hurry_if_forced: bool,
    /// Start no iteration after this many nodes.
    #[doc(hidden)]
    pub soft_nodes: Option<u64>,
}

impl Limits {
    /// A limit on depth alone.
    pub fn depth(depth: u32) -> Self {
        Self { depth: Some(depth), ..Self::default() }
    }

    /// A limit on nodes alone.
    pub fn nodes(nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..Self::default() }
    }

    /// A limit on time alone.
    pub fn move_time(time: Duration) -> Self {
        Self { move_time: Some(time), ..Self::default() }
    }

    /// A clock alone.
    pub fn clock(clock: Clock) -> Self {
        Self { clock: Some(clock), hurry_if_forced: true, ..Self::default() }
    }
}

/// Lets another thread steer one search.
#[derive(Debug, Default)]
pub struct Signals {
    stopped: AtomicBool,
    ponders: bool,
    hit: OnceLock<Instant>,
}

impl Signals {
    /// For a search on the opponent's time: no time limit runs until [`Signals::ponder_hit`].
    pub fn pondering() -> Self {
        Self { ponders: true, ..Self::default() }
    }

    /// Ends the search, which still gives its best move.
    pub fn stop(&self) {
        self.stopped.store(true, Relaxed);
    }

    /// Whether [`Signals::stop`] has been called.
    pub fn is_stopped(&self) -> bool {
        self.stopped.load(Relaxed)
    }

    /// Says that the opponent played the expected move, so the clock now runs.
    pub fn ponder_hit(&self) {
        self.hit.get_or_init(Instant::now);
    }

    /// Whether the search is still on the opponent's time.
    pub fn is_pondering(&self) -> bool {
        self.ponders && self.hit.get().is_none()
    }

    /// The time spent on the engine's own clock by a search that began at `started`.
    pub fn own_time(&self, started: Instant) -> Option<Duration> {
        let since = if self.ponders { started.max(*self.hit.get()?) } else { started };
        Some(since.elapsed())
    }
}
