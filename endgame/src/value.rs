//! A verdict in the form in which it is stored and computed with.

use crate::verdict::{Outcome, Verdict};

/// A [`Verdict`] as one number, its code: 0 for a draw, and otherwise the plies plus one. The
/// winner makes the last move, so losses have the odd codes and wins the even ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Value(u16);

impl Value {
    pub(crate) const DRAW: Self = Self(0);
    /// The side to move has lost already. No value is worse.
    pub(crate) const NO_MOVE: Self = Self(1);

    pub(crate) fn from_code(code: u16) -> Self {
        Self(code)
    }

    pub(crate) fn code(self) -> u16 {
        self.0
    }

    pub(crate) fn is_loss(self) -> bool {
        self.0 % 2 == 1
    }

    /// The value, for the mover, of a move into a position of this value: the opposite outcome, one
    /// ply further away.
    pub(crate) fn backed_up(self) -> Self {
        Self(self.0 + u16::from(self != Self::DRAW))
    }

    /// The inverse of [`Value::backed_up`]: the value of the position after a move of this value.
    pub(crate) fn moved_on(self) -> Self {
        Self(self.0.saturating_sub(1))
    }

    /// Orders values as the side to move prefers them: quick wins are highest, then come slow wins,
    /// the draw, slow losses and quick losses.
    pub(crate) fn preference(self) -> i32 {
        // This is 65,536 minus the code, except that a draw stays 0.
        let nearness = i32::from(self.0.wrapping_neg());
        if self.is_loss() { -nearness } else { nearness }
    }

    /// The one of the two that the side to move prefers.
    pub(crate) fn better(self, other: Self) -> Self {
        if other.preference() > self.preference() { other } else { self }
    }

    /// The smallest code with the same outcome: 0 for a draw, 1 for a loss and 2 for a win.
    pub(crate) fn without_distance(self) -> Self {
        Self(if self == Self::DRAW { 0 } else { 2 - self.0 % 2 })
    }

    pub(crate) fn verdict(self) -> Verdict {
        match self.0 {
            0 => Verdict::Draw,
            code if self.is_loss() => Verdict::Loss(code - 1),
            code => Verdict::Win(code - 1),
        }
    }

    pub(crate) fn outcome(self) -> Outcome {
        self.verdict().outcome()
    }
}

impl From<Verdict> for Value {
    fn from(verdict: Verdict) -> Self {
        verdict.plies().map_or(Self::DRAW, |plies| Self(plies + 1))
    }
}
