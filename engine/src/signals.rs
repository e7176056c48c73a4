//! Stopping a search, and pondering.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

// This is the standard library's `Instant` everywhere but in WebAssembly.
use web_time::Instant;

/// Lets another thread steer one search. Share it by reference or in an `Arc`, and make a new one
/// for each search: once stopped, it stays so.
#[derive(Debug, Default)]
pub struct Signals {
    stopped: AtomicBool,
    should_stop: Option<fn() -> bool>,
    began_pondering: bool,
    ponder_hit_at: OnceLock<Instant>,
}

impl Signals {
    /// For a search on the opponent's time: no time limit runs until [`Signals::ponder_hit`].
    pub fn pondering() -> Self {
        Self { began_pondering: true, ..Self::default() }
    }

    /// For a search that no other thread can reach, as in a browser's worker. It asks `should_stop`
    /// thousands of times a second.
    pub fn polling(should_stop: fn() -> bool) -> Self {
        Self { should_stop: Some(should_stop), ..Self::default() }
    }

    /// Ends the search, which still gives its best move.
    pub fn stop(&self) {
        self.stopped.store(true, Relaxed);
    }

    /// Whether [`Signals::stop`] has been called.
    pub fn is_stopped(&self) -> bool {
        self.stopped.load(Relaxed) || self.should_stop.is_some_and(|should_stop| should_stop())
    }

    /// Says that the opponent played the expected move, so the clock now runs.
    pub fn ponder_hit(&self) {
        self.ponder_hit_at.get_or_init(Instant::now);
    }

    /// Whether the search is still on the opponent's time.
    pub fn is_pondering(&self) -> bool {
        self.began_pondering && self.ponder_hit_at.get().is_none()
    }

    /// The time spent on the engine's own clock by a search that began at `started`. `None` while
    /// it is pondering.
    pub fn own_time(&self, started: Instant) -> Option<Duration> {
        if !self.began_pondering {
            return Some(started.elapsed());
        }
        let hit = *self.ponder_hit_at.get()?;
        Some(started.max(hit).elapsed())
    }
}
