//! How much of the clock a move gets.

use std::time::{Duration, Instant};

use crate::params::Params;
use crate::{Limits, Signals};

pub(crate) struct Timer<'a> {
    signals: &'a Signals,
    started: Instant,
    /// What an ordinary move should take.
    share: Option<Duration>,
    /// The search is cut off here.
    most: Option<Duration>,
}

impl<'a> Timer<'a> {
    pub(crate) fn start(
        limits: &Limits,
        pieces: u32,
        params: &Params,
        signals: &'a Signals,
    ) -> Self {
        // Past a year a clock is as good as endless, and the sums below cannot overflow.
        let year = Duration::from_secs(365 * 86_400);
        let shares = limits.clock.map(|clock| {
            let (left, increment) = (clock.left.min(year), clock.increment.min(year));
            let expected = (params.moves_base + params.moves_per_piece * pieces as i32) as u32 / 10;
            let moves = clock.moves.map_or(expected, |moves| moves.clamp(1, expected + 10)).max(1);
            let share = (left + increment * (moves - 1)) / moves;
            let most = (share * 4).min(left.mul_f64(if moves == 1 { 0.9 } else { 0.5 }));
            (share.min(most), most)
        });
        let most = [shares.map(|it| it.1), limits.move_time].into_iter().flatten().min();
        Self { signals, started: Instant::now(), share: shares.map(|it| it.0), most }
    }

    pub(crate) fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    pub(crate) fn must_stop(&self) -> bool {
        let passed =
            |most: Duration| self.signals.own_time(self.started).is_some_and(|own| own >= most);
        self.signals.is_stopped() || self.most.is_some_and(passed)
    }

    /// Whether `fraction` of the ordinary share is spent. Time spent pondering counts.
    pub(crate) fn has_spent(&self, fraction: f64) -> bool {
        !self.signals.is_pondering()
            && self.share.is_some_and(|it| self.elapsed() >= it.mul_f64(fraction))
    }
}

/// The fraction of the ordinary share after which no iteration starts. It is less when the best
/// move has stood for long and has taken most of the nodes.
pub(crate) fn fraction_deserved(params: &Params, stable_iterations: u32, best_share: f64) -> f64 {
    let steadiness = f64::from(stable_iterations.min(8)) / 8.0 - 0.5;
    let by_stability = 1.0 - steadiness * f64::from(params.time_stability) / 100.0;
    let by_nodes = 1.0 - (best_share - 0.5) * f64::from(params.time_nodes) / 100.0;
    f64::from(params.time_fraction) / 100.0 * by_stability * by_nodes
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Clock;

    #[test]
    fn no_clock_is_ever_overspent() {
        let signals = Signals::default();
        let times =
            [Duration::ZERO, Duration::from_millis(3), Duration::from_secs(60), Duration::MAX];
        for (left, increment) in times.into_iter().flat_map(|left| times.map(|it| (left, it))) {
            for moves in [None, Some(0), Some(1), Some(u32::MAX)] {
                let limits = Limits::clock(Clock { left, increment, moves });
                let timer = Timer::start(&limits, 24, &Params::default(), &signals);
                assert!(timer.share <= timer.most && timer.most.unwrap() <= left);
            }
        }
    }
}
