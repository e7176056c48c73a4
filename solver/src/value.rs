//! What is proved of a position's outcome.

use std::fmt;
use std::ops::Neg;

use damka_board::{Position, Status};
use damka_endgame::Outcome;

/// The worst and the best outcome that are still possible, under all the draw rules.
///
/// ```
/// use damka_solver::Value;
///
/// assert_eq!(Value::AT_LEAST_A_DRAW.to_string(), "at least a draw");
/// assert_eq!(Value::AT_LEAST_A_DRAW.outcome(), None);
/// assert_eq!(-Value::WIN, Value::LOSS);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Value {
    /// The side can force this much.
    pub at_least: Outcome,
    /// Its opponent can prevent anything better.
    pub at_most: Outcome,
}

impl Value {
    /// A proved win.
    pub const WIN: Self = Self::exactly(Outcome::Win);
    /// A proved draw.
    pub const DRAW: Self = Self::exactly(Outcome::Draw);
    /// A proved loss.
    pub const LOSS: Self = Self::exactly(Outcome::Loss);
    /// A draw or a win.
    pub const AT_LEAST_A_DRAW: Self = Self { at_least: Outcome::Draw, at_most: Outcome::Win };
    /// A draw or a loss.
    pub const AT_MOST_A_DRAW: Self = Self { at_least: Outcome::Loss, at_most: Outcome::Draw };
    /// Nothing is proved.
    pub const UNKNOWN: Self = Self { at_least: Outcome::Loss, at_most: Outcome::Win };

    pub(crate) const fn exactly(outcome: Outcome) -> Self {
        Self { at_least: outcome, at_most: outcome }
    }

    /// `None` unless only one outcome is possible.
    pub fn outcome(self) -> Option<Outcome> {
        (self.at_least == self.at_most).then_some(self.at_least)
    }

    /// `win`, `draw`, `loss` or `unknown`. Half a proof is `unknown`.
    pub fn name(self) -> &'static str {
        self.outcome().map_or("unknown", Outcome::name)
    }

    /// What follows if both hold.
    pub(crate) fn and(self, other: Self) -> Self {
        Self {
            at_least: self.at_least.max(other.at_least),
            at_most: self.at_most.min(other.at_most),
        }
    }

    pub(crate) fn allows(self, other: Self) -> bool {
        let both = self.and(other);
        both.at_least <= both.at_most
    }

    /// Whether `other` is still possible, and would tell more.
    pub(crate) fn is_narrowed_by(self, other: Self) -> bool {
        self.allows(other) && self.and(other) != self
    }
}

/// Nothing is proved.
impl Default for Value {
    fn default() -> Self {
        Self::UNKNOWN
    }
}

/// The outcome for the side to move in `position`, which has `status`.
#[inline(always)]
pub(crate) fn outcome_if_over(status: Status, position: &Position) -> Option<Outcome> {
    match status {
        Status::Playing => None,
        Status::Drawn(_) => Some(Outcome::Draw),
        Status::Won(side) if side == position.turn() => Some(Outcome::Win),
        Status::Won(_) => Some(Outcome::Loss),
    }
}

/// The value for the other side.
impl Neg for Value {
    type Output = Self;

    fn neg(self) -> Self {
        Self { at_least: -self.at_most, at_most: -self.at_least }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(match *self {
            Self::AT_LEAST_A_DRAW => "at least a draw",
            Self::AT_MOST_A_DRAW => "at most a draw",
            _ => self.name(),
        })
    }
}
