//! Tells the jitter of single moves from a steady overrun of the time.

/// This share of a move's time, and [`LATENCY`] more, may be overstepped on every move.
const TOLERATED_SHARE: f64 = 0.1;
/// The seconds that pipes and a busy scheduler may add to every move.
const LATENCY: f64 = 0.005;
/// One move uses up at most this share of the margin, so a few stalls do not lose a game.
const SHARE_FOR_ONE_MOVE: f64 = 0.25;

/// The seconds of the margin that one side's moves have used up in a game.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Overrun(f64);

impl Overrun {
    /// Counts a move that had `allowed` seconds. A quick one makes up for earlier late ones.
    pub(crate) fn add(&mut self, taken: f64, allowed: f64, margin: f64) {
        let late = taken - allowed * (1.0 + TOLERATED_SHARE) - LATENCY;
        self.0 = (self.0 + late.min(margin * SHARE_FOR_ONE_MOVE)).max(0.0);
    }

    pub(crate) fn exceeds(self, margin: f64) -> bool {
        self.0 > margin
    }
}
