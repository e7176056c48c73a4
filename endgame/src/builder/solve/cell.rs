//! A value in the form that suits vector instructions.

use bytemuck::{Pod, Zeroable};

use crate::format::id::Kind;
use crate::value::Value;

/// The cells that are worked on at once.
pub(super) const LANES: usize = 32;

/// A position's value for the side to move: the better, the higher. Wins are positive, and losses
/// negative. So the best move is the one that leads to the lowest cell.
///
/// The lowest bit marks a cell that no king move can change and no file stores: a position with a
/// capture due, or a hole.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Cell(i16);

const FIXED_BIT: i16 = 1;
const ONE_PLY: i16 = 2;

impl Cell {
    /// No position, or no move to one. It is higher than any value, so it is never the best move.
    pub(crate) const HOLE: Self = Self(i16::MAX);
    /// Lower than any value.
    const LOWEST: Self = Self(i16::MIN);
    pub(crate) const DRAW: Self = Self(0);
    /// The side to move has no move.
    pub(super) const LOST: Self = Self(ONE_PLY - Self::HOLE.unfixed().0);

    // Unlike those of `Ord`, these two become one instruction for a whole vector.

    pub(crate) fn min(self, other: Self) -> Self {
        Self(if self.0 < other.0 { self.0 } else { other.0 })
    }

    pub(super) fn max(self, other: Self) -> Self {
        Self(if self.0 > other.0 { self.0 } else { other.0 })
    }

    /// A hole if any of `pieces` is on `path`, and otherwise the lowest cell. The higher of this and
    /// a move's cell is then a hole just where the move is blocked.
    pub(super) fn block(path: u32, pieces: u32) -> Self {
        if path & pieces == 0 { Self::LOWEST } else { Self::HOLE }
    }

    /// Of a file of outcomes, all wins and losses become equally near.
    pub(super) fn from_value(value: Value, kind: Kind) -> Self {
        let plies = match kind {
            Kind::Outcomes => 0,
            Kind::Distances => value.code() as i16 - 1,
        };
        let loss = Self::LOST.0 + plies * ONE_PLY;
        match value {
            Value::DRAW => Self::DRAW,
            _ if value.is_loss() => Self(loss),
            _ => Self(-loss),
        }
    }

    /// The inverse of [`Cell::from_value`].
    pub(crate) fn value(self) -> Value {
        let score = self.unfixed().0;
        let plies = (-Self::LOST.0 - score.abs()) / ONE_PLY;
        // A win takes a ply at least, even where plies are not counted.
        let plies = plies.max(i16::from(score > 0));
        if score == 0 { Value::DRAW } else { Value::from_code(plies as u16 + 1) }
    }

    pub(crate) fn is_win(self) -> bool {
        self.unfixed().0 > 0
    }

    pub(crate) fn is_loss(self) -> bool {
        self.0 < 0
    }

    pub(crate) fn is_fixed(self) -> bool {
        self.0 & FIXED_BIT != 0
    }

    pub(super) const fn fixed(self) -> Self {
        Self(self.0 | FIXED_BIT)
    }

    pub(crate) const fn unfixed(self) -> Self {
        Self(self.0 & !FIXED_BIT)
    }

    /// The value of a position whose best move leads to this cell.
    pub(super) fn backed_up(self, kind: Kind) -> Self {
        let delay = if kind == Kind::Distances { ONE_PLY } else { 0 };
        let score = self.unfixed().0;
        let delay = if score > 0 {
            delay
        } else if score < 0 {
            -delay
        } else {
            0
        };
        Self(delay - score).max(Self::LOST)
    }
}

/// A vector of cells.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct Lanes(pub(super) [Cell; LANES]);

impl Lanes {
    pub(super) const HOLES: Self = Self([Cell::HOLE; LANES]);

    /// `combine` of each two cells in the same lane.
    #[inline(always)]
    pub(super) fn zip(mut self, other: &Self, combine: impl Fn(Cell, Cell) -> Cell) -> Self {
        for lane in 0..LANES {
            self.0[lane] = combine(self.0[lane], other.0[lane]);
        }
        self
    }

    // These are plain loops over every lane, since nothing else is sure to become vector code.

    #[inline(always)]
    pub(super) fn lowest(&self) -> Cell {
        let mut lowest = Cell::HOLE;
        for &cell in &self.0 {
            lowest = lowest.min(cell);
        }
        lowest
    }

    #[inline(always)]
    pub(super) fn differs_from(&self, other: &Self) -> bool {
        let mut differs = false;
        for lane in 0..LANES {
            differs |= self.0[lane] != other.0[lane];
        }
        differs
    }

    #[inline(always)]
    pub(super) fn are_all_fixed(&self) -> bool {
        let mut are_all_fixed = true;
        for cell in &self.0 {
            are_all_fixed &= cell.is_fixed();
        }
        are_all_fixed
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cells_order_and_back_up_as_values_do() {
        let cell = |value| Cell::from_value(value, Kind::Distances);
        let values = || (0..600).map(Value::from_code);
        for value in values() {
            assert_eq!(cell(value).fixed().value(), value);
            assert_eq!(cell(value).fixed().backed_up(Kind::Distances).value(), value.backed_up());
            let outcome = Cell::from_value(value, Kind::Outcomes).backed_up(Kind::Outcomes);
            assert_eq!(outcome.value(), value.backed_up().without_distance());
            for other in values() {
                assert_eq!(cell(value).max(cell(other)).value(), value.better(other));
            }
        }
        for kind in [Kind::Outcomes, Kind::Distances] {
            assert_eq!(Cell::HOLE.backed_up(kind).value(), Value::NO_MOVE);
        }
    }
}
