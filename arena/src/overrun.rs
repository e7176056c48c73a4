//! Tells the jitter of single moves from a steady overrun of the time.

/// This share of a move's time may be overstepped on every move.
const TOLERATED_SHARE: f64 = 0.1;
/// So may this share of the margin, for the delays of a busy machine. One move uses up at most as
/// much again, so a few stalls do not lose a game.
const SHARE_OF_MARGIN: f64 = 0.25;

/// The seconds of the margin that one side's moves have used up in a game.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Overrun(f64);

impl Overrun {
    /// Counts a move that had `allowed` seconds. A quick one makes up for earlier late ones.
    pub(crate) fn add(&mut self, taken: f64, allowed: f64, margin: f64) {
        let jitter = margin * SHARE_OF_MARGIN;
        let late = taken - allowed * (1.0 + TOLERATED_SHARE) - jitter;
        self.0 = (self.0 + late.min(jitter)).max(0.0);
    }

    pub(crate) fn exceeds(self, margin: f64) -> bool {
        self.0 > margin
    }
}
