use std::fmt;

use smallvec::SmallVec;

use crate::Square;
use crate::geometry::BOARD;

/// A move: its start, its end, the pieces it captures and whether it crowns.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move(u64);

/// An empty square is reached from four directions at most, so twelve flying kings have no more
/// than 19 × 4 quiet moves. Captures have no such simple bound, so the list can spill to the heap.
pub type MoveList = SmallVec<[Move; 96]>;

impl Move {
    #[inline(always)]
    pub(crate) fn new(from: u32, to: u32, captured: u64, crowns: bool) -> Self {
        Self(captured | u64::from(from) << 40 | u64::from(to) << 48 | u64::from(crowns) << 56)
    }

    /// The square on which it starts.
    #[inline(always)]
    pub fn from(self) -> Square {
        Square(self.start_bit() as u8)
    }

    /// The square on which it ends.
    #[inline(always)]
    pub fn to(self) -> Square {
        Square(self.end_bit() as u8)
    }

    /// The squares of the pieces that it takes, by number.
    pub fn captured(self) -> impl Iterator<Item = Square> {
        Square::in_set(self.captured_bits())
    }

    /// Whether it takes anything.
    #[inline(always)]
    pub fn is_capture(self) -> bool {
        self.captured_bits() != 0
    }

    /// Whether it turns a man into a king.
    #[inline(always)]
    pub fn crowns(self) -> bool {
        self.0 >> 56 != 0
    }

    #[doc(hidden)]
    #[inline(always)]
    pub fn start_bit(self) -> usize {
        (self.0 >> 40 & 63) as usize
    }

    #[doc(hidden)]
    #[inline(always)]
    pub fn end_bit(self) -> usize {
        (self.0 >> 48 & 63) as usize
    }

    #[doc(hidden)]
    #[inline(always)]
    pub fn captured_bits(self) -> u64 {
        self.0 & BOARD
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}-{}", self.from(), self.to())?;
        self.captured().try_for_each(|square| write!(out, "x{square}"))?;
        out.write_str(if self.crowns() { "K" } else { "" })
    }
}
