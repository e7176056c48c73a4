//! Time management: how much of the clock a move gets.

use std::time::Duration;

use web_time::Instant;

use crate::limits::Clock;
use crate::params::Params;
use crate::query::Query;
use crate::signals::Signals;

/// A longer clock is as good as endless, and under this one no sum can overflow.
const LONGEST_CLOCK: Duration = Duration::from_secs(365 * 86_400);
/// The moves until the clock is refilled are capped at the expected moves plus this many.
const SPARE_MOVES: u32 = 10;
/// The hard limit is at most this many times the soft one.
const HARD_TO_SOFT: u32 = 4;
/// The most of the clock that one move may take.
const MOST_OF_CLOCK: f64 = 0.5;
/// The same for the last move before a refill.
const MOST_OF_CLOCK_BEFORE_REFILL: f64 = 0.9;
/// A best move that has stood for this many iterations is as stable as can be.
const FULLY_STABLE: u32 = 8;

#[derive(Clone, Copy)]
struct Budget {
    /// What an ordinary move should take. It is looked at between iterations.
    soft: Duration,
    /// The search is cut off here, even inside an iteration.
    hard: Duration,
}

impl Budget {
    /// Shares the clock evenly among the moves to come. More pieces mean more moves.
    fn new(clock: Clock, pieces: u32, params: &Params) -> Self {
        let left = clock.left.min(LONGEST_CLOCK);
        let increment = clock.increment.min(LONGEST_CLOCK);
        let tenths_of_moves = params.moves_base + params.moves_per_piece * pieces as i32;
        let expected_moves = tenths_of_moves as u32 / 10;
        let moves = match clock.moves {
            Some(until_refill) => until_refill.clamp(1, expected_moves + SPARE_MOVES),
            None => expected_moves.max(1),
        };
        let even_share = (left + increment * (moves - 1)) / moves;
        let most = if moves == 1 { MOST_OF_CLOCK_BEFORE_REFILL } else { MOST_OF_CLOCK };
        let hard = (even_share * HARD_TO_SOFT).min(left.mul_f64(most));
        Self { soft: even_share.min(hard), hard }
    }
}

pub(crate) struct Timer<'a> {
    signals: &'a Signals,
    started: Instant,
    soft_limit: Option<Duration>,
    hard_limit: Option<Duration>,
}

impl<'a> Timer<'a> {
    pub(crate) fn start(query: &Query<'a>, params: &Params) -> Self {
        let Query { game, limits, signals, .. } = *query;
        let pieces = game.position().piece_count();
        let budget = limits.clock.map(|clock| Budget::new(clock, pieces, params));
        let hard_limits = [budget.map(|budget| budget.hard), limits.move_time];
        Self {
            signals,
            started: Instant::now(),
            soft_limit: budget.map(|budget| budget.soft),
            hard_limit: hard_limits.into_iter().flatten().min(),
        }
    }

    pub(crate) fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// Whether the search was stopped, or has reached its hard limit on the engine's own clock.
    pub(crate) fn must_stop(&self) -> bool {
        let is_reached = |limit: Duration| {
            self.signals.own_time(self.started).is_some_and(|own_time| own_time >= limit)
        };
        self.signals.is_stopped() || self.hard_limit.is_some_and(is_reached)
    }

    /// Whether `fraction` of the soft limit is spent. After a ponder hit, the pondering counts.
    pub(crate) fn has_spent(&self, fraction: f64) -> bool {
        !self.signals.is_pondering()
            && self.soft_limit.is_some_and(|limit| self.elapsed() >= limit.mul_f64(fraction))
    }
}

/// How sure the search is of its best move.
#[derive(Clone, Copy)]
pub(crate) struct Confidence {
    /// The iterations since the best move last changed.
    pub(crate) stable_iterations: u32,
    /// The share of all nodes that went to the best move, from 0 to 1.
    pub(crate) node_share: f64,
}

impl Confidence {
    /// The fraction of the soft limit after which no iteration starts. A sure move gets less.
    pub(crate) fn time_fraction(self, params: &Params) -> f64 {
        let percent = |value: i32| f64::from(value) / 100.0;
        let stability =
            f64::from(self.stable_iterations.min(FULLY_STABLE)) / f64::from(FULLY_STABLE);
        // Each factor is 1 halfway through its range.
        let by_stability = 1.0 - (stability - 0.5) * percent(params.time_stability);
        let by_nodes = 1.0 - (self.node_share - 0.5) * percent(params.time_nodes);
        percent(params.time_fraction) * by_stability * by_nodes
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_clock_is_ever_overspent() {
        let times =
            [Duration::ZERO, Duration::from_millis(3), Duration::from_secs(60), Duration::MAX];
        for left in times {
            for increment in times {
                for moves in [None, Some(0), Some(1), Some(u32::MAX)] {
                    let clock = Clock { left, increment, moves };
                    let budget = Budget::new(clock, 24, &Params::default());
                    assert!(budget.soft <= budget.hard && budget.hard <= left, "{clock:?}");
                }
            }
        }
    }
}
