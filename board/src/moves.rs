//! A move, packed into one word.

use std::fmt;

use smallvec::SmallVec;

use crate::bitboard::Bitboard;
use crate::square::Square;

// The captured pieces are a bitboard in the low bits, and these parts lie above it.
const FROM_SHIFT: u32 = 40;
const TO_SHIFT: u32 = 48;
const CROWNS_SHIFT: u32 = 56;
const SQUARE_MASK: u64 = 63;

/// A move: its start, its end, the pieces it captures and whether it crowns.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move(u64);

/// A piece has at most 13 quiet moves, and an empty square is reached from at most four directions,
/// which allows 92. Captures have no such simple bound, so the list can spill to the heap.
pub type MoveList = SmallVec<[Move; 96]>;

impl Move {
    #[inline(always)]
    pub(crate) fn new(from: Square, to: Square, captured: Bitboard, crowns: bool) -> Self {
        let from = u64::from(from.0) << FROM_SHIFT;
        let to = u64::from(to.0) << TO_SHIFT;
        let crowns = u64::from(crowns) << CROWNS_SHIFT;
        Self(captured.bits() | from | to | crowns)
    }

    /// The square on which it starts.
    #[inline(always)]
    pub fn from(self) -> Square {
        Square((self.0 >> FROM_SHIFT & SQUARE_MASK) as u8)
    }

    /// The square on which it ends.
    #[inline(always)]
    pub fn to(self) -> Square {
        Square((self.0 >> TO_SHIFT & SQUARE_MASK) as u8)
    }

    /// The squares of the pieces that it takes, by number.
    pub fn captured(self) -> impl Iterator<Item = Square> {
        self.captured_bits().squares()
    }

    /// Whether it takes anything.
    #[inline(always)]
    pub fn is_capture(self) -> bool {
        !self.captured_bits().is_empty()
    }

    /// Whether it turns a man into a king.
    #[inline(always)]
    pub fn crowns(self) -> bool {
        self.0 >> CROWNS_SHIFT != 0
    }

    /// Sorts moves by their start, their end, what they take, and whether they crown.
    #[inline(always)]
    pub fn order(self) -> u64 {
        let squares = u64::from(self.from().0) << 6 | u64::from(self.to().0);
        squares << FROM_SHIFT | self.captured_bits().bits() << 1 | u64::from(self.crowns())
    }

    /// The pieces that it takes.
    #[inline(always)]
    pub fn captured_bits(self) -> Bitboard {
        Bitboard::from_bits(self.0) & Bitboard::BOARD
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}-{}", self.from(), self.to())?;
        for square in self.captured() {
            write!(out, "x{square}")?;
        }
        out.write_str(if self.crowns() { "K" } else { "" })
    }
}
