//! The ways in which clients name the squares. `moves.rs` and `games.rs` read and write in them.

use std::fmt;
use std::str::FromStr;

use damka_board::raw::excerpt;
use damka_board::{Position, Square, Variant};

const SQUARES_PER_RANK: u8 = 4;

/// How a client numbers the squares. Nothing in the handshake tells which.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notation {
    /// 1 is b8 and 32 is g1.
    #[default]
    Standard,
    /// What pydraughts 0.6 sends.
    Pydraughts,
    /// Squares by name, as in `c3-d4`.
    Algebraic,
}

/// The name of no [`Notation`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown notation '{name}'; the notations are standard, pydraughts and algebraic")]
#[non_exhaustive]
pub struct UnknownNotation {
    /// The name as it was given, shortened if it is long.
    pub name: String,
}

/// How a notation departs from the standard numbers in one variant.
#[derive(PartialEq)]
enum Layout {
    Standard,
    /// Moves count the squares from a1 to h8. Positions are standard.
    NumberedFromA1,
    /// Positions are turned round, with the colours swapped. Moves are standard.
    Turned,
}

impl Notation {
    /// Every notation, the default first.
    pub const ALL: &[Self] = &[Self::Standard, Self::Pydraughts, Self::Algebraic];

    /// The value of the `notation` parameter.
    pub fn name(self) -> &'static str {
        match self {
            Self::Standard => "standard",
            Self::Pydraughts => "pydraughts",
            Self::Algebraic => "algebraic",
        }
    }

    /// The notation with this [`Notation::name`], in any letter case.
    ///
    /// ```
    /// use damka_protocol::Notation;
    ///
    /// assert_eq!(Notation::from_name("Algebraic"), Ok(Notation::Algebraic));
    /// assert_eq!(Notation::from_name("chess").unwrap_err().name, "chess");
    /// ```
    pub fn from_name(name: &str) -> Result<Self, UnknownNotation> {
        let is_named = |notation: &Self| notation.name().eq_ignore_ascii_case(name.trim());
        let named = Self::ALL.iter().copied().find(is_named);
        named.ok_or_else(|| UnknownNotation { name: excerpt(name) })
    }

    fn layout(self, variant: Variant) -> Layout {
        match self {
            Self::Standard | Self::Algebraic => Layout::Standard,
            Self::Pydraughts => match variant {
                Variant::Russian | Variant::Brazilian => Layout::NumberedFromA1,
                Variant::Pool | Variant::English => Layout::Turned,
            },
        }
    }

    /// The square whose standard number is this notation's number for `square`. It is its own
    /// inverse, so it serves both for writing and for reading.
    pub(crate) fn renumbered(self, variant: Variant, square: Square) -> Square {
        if self.layout(variant) != Layout::NumberedFromA1 {
            return square;
        }
        let number = square.rank() * SQUARES_PER_RANK + square.file() / 2 + 1;
        Square::from_number(number).expect("every dark square has a number")
    }

    /// The position as this notation sends it. This too is its own inverse.
    pub(crate) fn oriented(self, variant: Variant, position: &Position) -> Position {
        if self.layout(variant) == Layout::Turned { position.turned() } else { *position }
    }
}

impl fmt::Display for Notation {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self.name())
    }
}

/// [`Notation::from_name`], with the error as text.
impl FromStr for Notation {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        Self::from_name(name).map_err(|cause| cause.to_string())
    }
}
