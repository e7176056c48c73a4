//! The variants by name, and how each is written. `rules.rs` has what they play.

use std::fmt;

use crate::piece::Color;
use crate::square::Square;

/// A set of rules, chosen at run time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Variant {
    /// Shashki.
    #[default]
    Russian,
    /// International rules on the small board.
    Brazilian,
    /// American pool checkers.
    Pool,
    /// English draughts, or American checkers.
    English,
}

impl Variant {
    /// Every variant, the default first.
    pub const ALL: &[Self] = &[Self::Russian, Self::Brazilian, Self::Pool, Self::English];

    /// The lower-case name used on the command line and over Hub.
    pub fn name(self) -> &'static str {
        match self {
            Self::Russian => "russian",
            Self::Brazilian => "brazilian",
            Self::Pool => "pool",
            Self::English => "english",
        }
    }

    /// PDN's `GameType` number.
    pub fn game_type(self) -> u8 {
        match self {
            Self::Russian => 25,
            Self::Brazilian => 26,
            Self::Pool => 23,
            Self::English => 21,
        }
    }

    /// The variant with this PDN `GameType` number.
    pub fn from_game_type(number: u8) -> Option<Self> {
        Self::ALL.iter().copied().find(|variant| variant.game_type() == number)
    }

    /// The side that moves first.
    pub fn first_mover(self) -> Color {
        match self {
            Self::Russian | Self::Brazilian => Color::White,
            Self::Pool | Self::English => Color::Black,
        }
    }

    /// Whether its players write squares as numbers.
    pub fn is_numeric(self) -> bool {
        match self {
            Self::Russian | Self::Brazilian => false,
            Self::Pool | Self::English => true,
        }
    }

    /// What its players write between the squares of a capture.
    pub(crate) fn capture_sign(self) -> &'static str {
        match self {
            Self::Russian => ":",
            Self::Brazilian | Self::Pool | Self::English => "x",
        }
    }

    /// A square as this variant's players write it.
    pub fn square_text(self, square: Square) -> String {
        if self.is_numeric() { square.number().to_string() } else { square.to_string() }
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self.name())
    }
}
