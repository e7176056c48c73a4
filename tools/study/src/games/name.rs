//! Finds a player by a part of the name.

use std::str::FromStr;

use damka_board::Color;
use damka_pdn::Record;

use crate::heading;

/// Words that must all occur in a name, in any order and any letter case.
#[derive(Clone)]
pub struct Name {
    words: Vec<String>,
}

impl FromStr for Name {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = fold(text);
        let words =
            text.split(|letter: char| letter.is_whitespace() || matches!(letter, ',' | '.'));
        let words: Vec<String> = words.filter(|word| !word.is_empty()).map(str::to_owned).collect();
        if words.is_empty() { Err("expected a name, or a part of one") } else { Ok(Self { words }) }
    }
}

impl Name {
    /// Whether either player has this name.
    pub fn plays_in(&self, record: &Record) -> bool {
        self.plays(record, Color::White) || self.plays(record, Color::Black)
    }

    /// Whether the player of `color` has this name.
    pub(crate) fn plays(&self, record: &Record, color: Color) -> bool {
        heading::player(record, color).is_some_and(|name| self.fits(&fold(name)))
    }

    /// A single letter beside other words is an initial, which must start a word of its own.
    /// Initials keep their order.
    fn fits(&self, name: &str) -> bool {
        let is_initial = |word: &str| self.words.len() > 1 && word.chars().count() == 1;
        let (initials, parts): (Vec<_>, Vec<_>) = self.words.iter().partition(|it| is_initial(it));
        let words = name.split(|letter: char| !letter.is_alphanumeric());
        let mut other_words = words.filter(|word| !parts.iter().any(|part| word.contains(*part)));
        parts.iter().all(|part| name.contains(*part))
            && initials.iter().all(|initial| other_words.any(|word| word.starts_with(*initial)))
    }
}

/// Russian is mostly typed with е for ё.
fn fold(text: &str) -> String {
    text.to_lowercase().replace('ё', "е")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_order_and_the_dots_on_a_letter_do_not_matter_but_an_initial_does() {
        let fits = |typed: &str, name| typed.parse::<Name>().unwrap().fits(&fold(name));
        assert!(fits("КОРОЛЕВ", "Королёв Ю.") && fits("ю. корол", "Королёв Юрий"));
        assert!(fits("tinsley, marion", "Marion Tinsley"));
        assert!(!fits("Коган К.", "Коган М") && !fits("Коганов", "Коган М"));
        assert!(fits("Романов В.А.", "Романов В.А.") && fits("В. Романов", "Романов В.А."));
        assert!(!fits("Романов В.В.", "Романов В.А.") && !fits("Романов А.В.", "Романов В.А."));
    }
}
