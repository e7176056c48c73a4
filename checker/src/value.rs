//! What a position is worth to the side to move.

/// A value as the tables store it: 0 is a draw, odd values are losses, and the others are wins.
/// With distances, it is the plies to the end plus one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Value(pub(crate) u32);

impl Value {
    pub(crate) const DRAW: Value = Value(0);
    pub(crate) const LOSS: Value = Value(1);
    pub(crate) const WIN: Value = Value(2);

    /// The draw, loss or win, without its distance.
    pub(crate) fn outcome(self) -> Value {
        if self == Value::DRAW { self } else { Value(2 - self.0 % 2) }
    }

    /// The value of the move that leads here, for the side that plays it.
    pub(crate) fn backed_up(self) -> Value {
        if self == Value::DRAW { self } else { Value(self.0 + 1) }
    }

    /// Higher is better: quick wins, slow wins, draws, slow losses, quick losses.
    pub(crate) fn merit(self) -> i32 {
        let quickness = if self == Value::DRAW { 0 } else { i32::MAX - self.0 as i32 };
        if self.outcome() == Value::LOSS { -quickness } else { quickness }
    }
}
