//! What the tables say about a position.

use std::fmt;
use std::ops::Neg;

/// The result of perfect play for the side to move, with no move limits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Outcome {
    /// The side to move loses.
    Loss,
    /// Neither side can force a win.
    Draw,
    /// The side to move wins.
    Win,
}

impl Outcome {
    /// `win`, `draw` or `loss`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Loss => "loss",
            Self::Draw => "draw",
            Self::Win => "win",
        }
    }
}

impl Neg for Outcome {
    type Output = Self;

    fn neg(self) -> Self {
        match self {
            Self::Loss => Self::Win,
            Self::Draw => Self::Draw,
            Self::Win => Self::Loss,
        }
    }
}

/// An [`Outcome`] with its distance: the plies until the loser cannot move, if the winner hurries
/// and the loser resists.
///
/// ```
/// use damka_endgame::{Outcome, Verdict};
///
/// let verdict = Verdict::Win(13);
/// assert_eq!(verdict.outcome(), Outcome::Win);
/// assert_eq!(verdict.to_string(), "win in 13 plies");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Verdict {
    /// The side to move loses in this many plies at most.
    Loss(u16),
    /// Neither side can force a win.
    Draw,
    /// The side to move wins in this many plies.
    Win(u16),
}

impl Verdict {
    /// The result alone.
    pub fn outcome(self) -> Outcome {
        match self {
            Self::Loss(_) => Outcome::Loss,
            Self::Draw => Outcome::Draw,
            Self::Win(_) => Outcome::Win,
        }
    }

    /// The distance alone. A draw has none.
    pub fn plies(self) -> Option<u16> {
        match self {
            Self::Loss(plies) | Self::Win(plies) => Some(plies),
            Self::Draw => None,
        }
    }

    /// The same outcome at another distance.
    pub(crate) fn in_plies(self, plies: u16) -> Self {
        match self {
            Self::Loss(_) => Self::Loss(plies),
            Self::Draw => Self::Draw,
            Self::Win(_) => Self::Win(plies),
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.plies() {
            Some(1) => write!(out, "{} in 1 ply", self.outcome().name()),
            Some(plies) => write!(out, "{} in {plies} plies", self.outcome().name()),
            None => write!(out, "draw"),
        }
    }
}
