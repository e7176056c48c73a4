//! An assessment as a player would give it.

use damka_board::Color;
use damka_words::{Field, ToField, phrase};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Assessment {
    Equal,
    SlightlyBetter(Color),
    Better(Color),
    Winning(Color),
}

impl Assessment {
    /// Where `side` has the expected result `expected`.
    pub(crate) fn of(expected: f64, side: Color) -> Self {
        match expected {
            0.9.. => Self::Winning(side),
            0.7.. => Self::Better(side),
            0.57.. => Self::SlightlyBetter(side),
            ..0.5 => Self::of(1.0 - expected, !side),
            _ => Self::Equal,
        }
    }

    pub(crate) fn leader(self) -> Option<Color> {
        match self {
            Self::Equal => None,
            Self::SlightlyBetter(side) | Self::Better(side) | Self::Winning(side) => Some(side),
        }
    }

    /// The leader, unless the lead is slight.
    pub(crate) fn clear_leader(self) -> Option<Color> {
        self.leader().filter(|&leader| self != Self::SlightlyBetter(leader))
    }

    pub(crate) fn winner(self) -> Option<Color> {
        self.leader().filter(|&leader| self == Self::Winning(leader))
    }
}

/// The words and then the sign, as in `White is better (±)`.
impl ToField for Assessment {
    fn to_field(&self) -> Field {
        let (words, [for_white, for_black]) = match *self {
            Self::Equal => (phrase!(GameIsEqual), ["=", "="]),
            Self::SlightlyBetter(side) => (phrase!(SideIsSlightlyBetter, side), ["+=", "=+"]),
            Self::Better(side) => (phrase!(SideIsBetter, side), ["±", "∓"]),
            Self::Winning(side) => (phrase!(SideIsWinning, side), ["+−", "−+"]),
        };
        let sign = if self.leader() == Some(Color::White) { for_white } else { for_black };
        Field::Phrase(phrase!(WordsAndSign, words, sign))
    }
}
