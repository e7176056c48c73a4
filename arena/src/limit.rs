//! How long a contestant may think.

use serde::{Deserialize, Serialize};

const DEFAULT_MOVE_SECONDS: f64 = 0.1;

/// The limits on a search. All that are given hold at once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Limit {
    pub clock: Option<Clock>,
    /// Seconds for each move.
    pub move_time: Option<f64>,
    pub nodes: Option<u64>,
    pub depth: Option<u32>,
}

impl Limit {
    /// These limits, or a short move time if there are none.
    pub fn or_default_move_time(self) -> Self {
        if self == Self::default() {
            Self { move_time: Some(DEFAULT_MOVE_SECONDS), ..self }
        } else {
            self
        }
    }

    /// The most seconds that the next move may take, if time is limited at all.
    pub(crate) fn seconds_for_move(&self) -> Option<f64> {
        let on_clock = self.clock.map(Clock::available);
        match (on_clock, self.move_time) {
            (Some(on_clock), Some(move_time)) => Some(on_clock.min(move_time)),
            _ => on_clock.or(self.move_time),
        }
    }
}

/// A Fischer clock, in seconds. Journals store it as `[remaining, increment]`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "[f64; 2]", into = "[f64; 2]")]
pub struct Clock {
    /// The time left, without the next move's increment.
    pub remaining: f64,
    /// The time added before each move.
    pub increment: f64,
}

impl Clock {
    /// The time left once the next move's increment has been added.
    pub fn available(self) -> f64 {
        self.remaining + self.increment
    }

    /// Charges a move. A move that oversteps the clock leaves it empty, not in debt.
    pub(crate) fn spend(&mut self, seconds: f64) {
        self.remaining = (self.available() - seconds).max(0.0);
    }
}

impl From<[f64; 2]> for Clock {
    fn from([remaining, increment]: [f64; 2]) -> Self {
        Self { remaining, increment }
    }
}

impl From<Clock> for [f64; 2] {
    fn from(clock: Clock) -> Self {
        [clock.remaining, clock.increment]
    }
}
