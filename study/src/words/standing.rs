//! An assessment as a player would give it.

use damka_board::Color;

use super::language::Language;
use super::phrase::Phrase;

/// From the smallest to the greatest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Lead {
    Slight,
    Clear,
    Winning,
}

impl Lead {
    /// The expected result from which the leader has it.
    fn least_expected(self) -> f64 {
        match self {
            Self::Slight => 0.57,
            Self::Clear => 0.7,
            Self::Winning => 0.9,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Standing {
    Equal,
    Ahead(Color, Lead),
}

impl Standing {
    /// Where `side` has the expected result `expected`.
    pub(crate) fn of(expected: f64, side: Color) -> Self {
        let (leader, expected) =
            if expected >= 0.5 { (side, expected) } else { (!side, 1.0 - expected) };
        let greatest_first = [Lead::Winning, Lead::Clear, Lead::Slight];
        let lead = greatest_first.into_iter().find(|lead| expected >= lead.least_expected());
        lead.map_or(Self::Equal, |lead| Self::Ahead(leader, lead))
    }

    pub(crate) fn leader(self) -> Option<Color> {
        match self {
            Self::Equal => None,
            Self::Ahead(leader, _) => Some(leader),
        }
    }

    /// The leader, unless the lead is slight.
    pub(crate) fn clear_leader(self) -> Option<Color> {
        self.leader().filter(|&leader| self != Self::Ahead(leader, Lead::Slight))
    }

    pub(crate) fn winner(self) -> Option<Color> {
        self.leader().filter(|&leader| self == Self::Ahead(leader, Lead::Winning))
    }

    /// The words and then the sign, as in `White is better (±)`.
    pub(crate) fn text(self, language: Language) -> String {
        let Self::Ahead(leader, lead) = self else {
            return format!("{} (=)", language.say(Phrase::Equal));
        };
        let (phrase, [for_white, for_black]) = match lead {
            Lead::Slight => (Phrase::SlightlyBetter, ["+=", "=+"]),
            Lead::Clear => (Phrase::Better, ["±", "∓"]),
            Lead::Winning => (Phrase::Wins, ["+−", "−+"]),
        };
        let sign = if leader == Color::White { for_white } else { for_black };
        format!("{} ({sign})", language.say_of(phrase, leader))
    }
}
