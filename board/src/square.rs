use std::fmt;
use std::str::FromStr;

use crate::Error;
use crate::geometry::bits;
use crate::typed::{excerpt, to_plain};

/// One of the 32 dark squares. It displays as `c3`, and parses from `c3` or `22`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(pub(crate) u8);

impl Square {
    /// The square with this standard number: 1 is b8 and 32 is g1.
    pub fn from_number(number: u8) -> Option<Self> {
        let index = number.checked_sub(1).filter(|index| *index < 32)?;
        Some(Self(index + index / 8))
    }

    /// The square on this file and rank, both from zero, if it is a dark one.
    pub fn from_coordinates(file: u8, rank: u8) -> Option<Self> {
        if file > 7 || rank > 7 || (file + rank) % 2 == 1 {
            return None;
        }
        Self::from_number((7 - rank) * 4 + file / 2 + 1)
    }

    /// All squares, from 1 to 32.
    pub fn all() -> impl Iterator<Item = Self> {
        Self::in_set(crate::geometry::BOARD)
    }

    /// The standard number, 1 to 32.
    pub fn number(self) -> u8 {
        self.0 - self.0 / 9 + 1
    }

    /// The file, from 0 for a.
    pub fn file(self) -> u8 {
        (self.number() - 1) % 4 * 2 + self.rank() % 2
    }

    /// The rank, from 0 for White's back rank.
    pub fn rank(self) -> u8 {
        7 - (self.number() - 1) / 4
    }

    /// The square in this one's place after half a turn of the board.
    pub fn turned(self) -> Self {
        Self(34 - self.0)
    }

    pub(crate) fn mask(self) -> u64 {
        1 << self.0
    }

    pub(crate) fn in_set(set: u64) -> impl Iterator<Item = Self> {
        bits(set).map(|bit| Self(bit as u8))
    }
}

impl fmt::Display for Square {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}{}", (b'a' + self.file()) as char, self.rank() + 1)
    }
}

impl FromStr for Square {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::from_plain(to_plain(text).trim())
    }
}

impl Square {
    /// Reads text that has been through [`to_plain`].
    pub(crate) fn from_plain(text: &str) -> Result<Self, Error> {
        if let &[file @ b'a'..=b'h', rank @ b'1'..=b'8'] = text.as_bytes() {
            return Self::from_coordinates(file - b'a', rank - b'1')
                .ok_or_else(|| Error::LightSquare(text.to_owned()));
        }
        text.parse().ok().and_then(Self::from_number).ok_or_else(|| Error::NoSquare(excerpt(text)))
    }
}
