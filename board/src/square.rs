//! The 32 dark squares.

use std::fmt;

const SQUARES: u8 = 32;
const SQUARES_PER_RANK: u8 = 4;
const LAST_RANK: u8 = 7;
const LAST_FILE: u8 = 7;
/// The bit of square 32.
pub(crate) const LAST_BIT: u8 = 34;

/// One of the 32 dark squares. It displays as `c3`, and parses from `c3` or `22`.
// The number inside is its bit in a `Bitboard`, where an unused bit follows every eight squares.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(pub(crate) u8);

impl Square {
    /// The square with this standard number: 1 is b8 and 32 is g1.
    pub fn from_number(number: u8) -> Option<Self> {
        (1..=SQUARES).contains(&number).then(|| Self::from_index(number - 1))
    }

    fn from_index(index: u8) -> Self {
        Self(index + index / 8)
    }

    /// The square on this file and rank, both from zero, if it is a dark one.
    pub fn from_coordinates(file: u8, rank: u8) -> Option<Self> {
        if file > LAST_FILE || rank > LAST_RANK || (file + rank) % 2 == 1 {
            return None;
        }
        Some(Self::from_index((LAST_RANK - rank) * SQUARES_PER_RANK + file / 2))
    }

    /// All squares, from 1 to 32.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..SQUARES).map(Self::from_index)
    }

    /// The standard number, 1 to 32.
    #[inline]
    pub fn number(self) -> u8 {
        let unused_bits_before = self.0 / 9;
        self.0 - unused_bits_before + 1
    }

    /// The file, from 0 for a.
    pub fn file(self) -> u8 {
        (self.number() - 1) % SQUARES_PER_RANK * 2 + self.rank() % 2
    }

    /// The rank, from 0 for White's back rank.
    #[inline]
    pub fn rank(self) -> u8 {
        LAST_RANK - (self.number() - 1) / SQUARES_PER_RANK
    }

    /// The square in this one's place after half a turn of the board.
    pub fn turned(self) -> Self {
        Self(LAST_BIT - self.0)
    }

    /// Its bit in a bitboard, from 0 to 34.
    #[inline(always)]
    pub fn bit(self) -> usize {
        self.0.into()
    }
}

impl fmt::Display for Square {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}{}", char::from(b'a' + self.file()), self.rank() + 1)
    }
}

/// Its name, since its bit would be mistaken for its number.
impl fmt::Debug for Square {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}
