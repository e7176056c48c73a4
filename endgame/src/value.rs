use std::fmt;
use std::ops::Neg;

/// The result of perfect play for the side to move, with no move limits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Outcome {
    /// It loses.
    Loss,
    /// Neither side can force a win.
    Draw,
    /// It wins.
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

/// An [`Outcome`] with the plies until the loser cannot move.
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

    /// The distance alone.
    pub fn plies(self) -> Option<u16> {
        match self {
            Self::Loss(plies) | Self::Win(plies) => Some(plies),
            Self::Draw => None,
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

/// A verdict as it is stored: 0 for a draw, else the plies plus one. Wins take an odd number of
/// plies, so they are the even codes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Value(pub(crate) u16);

impl Value {
    pub(crate) const DRAW: Self = Self(0);
    pub(crate) const NO_MOVE: Self = Self(1);

    #[inline(always)]
    pub(crate) fn is_loss(self) -> bool {
        self.0 % 2 == 1
    }

    /// What a move into a position of this value is worth to the mover.
    #[inline(always)]
    pub(crate) fn backed_up(self) -> Self {
        Self(self.0 + u16::from(self != Self::DRAW))
    }

    /// Higher for quicker wins and slower losses.
    #[inline(always)]
    pub(crate) fn merit(self) -> i32 {
        let urgency = i32::from(self.0.wrapping_neg());
        if self.is_loss() { -urgency } else { urgency }
    }

    #[inline(always)]
    pub(crate) fn better(self, other: Self) -> Self {
        if other.merit() > self.merit() { other } else { self }
    }

    /// The smallest code with the same outcome: 0 draw, 1 loss, 2 win.
    #[inline(always)]
    pub(crate) fn without_distance(self) -> Self {
        Self(if self == Self::DRAW { 0 } else { 2 - self.0 % 2 })
    }

    #[inline(always)]
    pub(crate) fn verdict(self) -> Verdict {
        match self.0 {
            0 => Verdict::Draw,
            code if self.is_loss() => Verdict::Loss(code - 1),
            code => Verdict::Win(code - 1),
        }
    }
}
