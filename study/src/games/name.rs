//! Finds a player by a part of the name.

use std::str::FromStr;

use damka_board::Color;
use damka_pdn::Record;
use damka_words::{Error, Result, ensure};

use super::spelling::{Spelling, romanised};
use crate::heading;

/// Words that must all occur in a name, in any order, letter case and alphabet.
#[derive(Clone, Debug)]
pub struct Name(Spelling);

impl FromStr for Name {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let spelling = Spelling::of(text);
        ensure!(!spelling.words.is_empty(), ExpectedPlayerName);
        Ok(Self(spelling))
    }
}

impl Name {
    pub fn plays(&self, record: &Record, color: Color) -> bool {
        heading::player(record, color).is_some_and(|name| self.fits(name))
    }

    fn fits(&self, name: &str) -> bool {
        let name = Spelling::of(name);
        let is_other_alphabet = name.is_cyrillic != self.0.is_cyrillic;
        let words_of = |spelling: &Spelling| -> Vec<Word> {
            spelling.words.iter().map(|word| Word::new(word, is_other_alphabet)).collect()
        };
        has_words(words_of(&name), &words_of(&self.0))
    }
}

struct Word {
    text: String,
    /// It was one letter, though its `text` in the other alphabet may have more.
    is_initial: bool,
    is_romanised: bool,
}

impl Word {
    fn new(word: &str, romanise: bool) -> Self {
        let text = if romanise { romanised(word) } else { word.to_owned() };
        Self { text, is_initial: word.chars().count() == 1, is_romanised: romanise }
    }

    fn is_part_of(&self, whole: &Self) -> bool {
        /// Romanising loses so much that fewer letters fit nearly any name.
        const FEWEST_ROMANISED: usize = 3;
        if !self.is_romanised {
            return whole.text.contains(&self.text);
        }
        whole.text == self.text
            || (self.text.len() >= FEWEST_ROMANISED && whole.text.starts_with(&self.text))
    }
}

/// Some word must be a part of the name. The others may be initials of its remaining words, or
/// the first names that its initials stand for. Those keep their order.
fn has_words(mut name: Vec<Word>, wanted: &[Word]) -> bool {
    let is_part =
        |part: &Word, word: &Word| (!part.is_initial || wanted.len() == 1) && part.is_part_of(word);
    let (parts, others): (Vec<&Word>, Vec<&Word>) =
        wanted.iter().partition(|part| name.iter().any(|word| is_part(part, word)));
    // Otherwise `Иванов Петр` would be `Петров И.`
    let has_whole_word = parts.iter().any(|part| name.iter().any(|word| word.text == part.text));
    name.retain(|word| !parts.iter().any(|part| is_part(part, word)));
    let abbreviates =
        |short: &Word, long: &Word| short.is_initial && long.text.starts_with(&short.text);
    let mut remaining = name.iter();
    (!parts.is_empty() || wanted.iter().all(|word| word.is_initial))
        && others.iter().all(|other| {
            remaining.any(|word| {
                abbreviates(other, word) || (has_whole_word && abbreviates(word, other))
            })
        })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fits(typed: &str, name: &str) -> bool {
        typed.parse::<Name>().unwrap().fits(name)
    }

    #[test]
    fn a_first_name_fits_its_initial() {
        assert!(fits("Исер Куперман", "Куперман И.") && fits("Marion Tinsley", "Tinsley, M."));
        assert!(!fits("Борис Блиндер", "Блиндер С.") && !fits("Блиндер", "Миротин Б."));
        assert!(fits("J.-P. Dubois", "Jean-Pierre Dubois") && !fits("Иванов Петр", "Петров И."));
    }

    #[test]
    fn the_alphabet_accents_and_their_encoding_do_not_matter() {
        for (one, other) in [
            ("Kuperman", "Куперман И."),
            ("Iser Kuperman", "Куперман И."),
            ("Yuri Schmidt", "Шмидт Ю."),
            ("Tsitsenovetsky", "Циценоветский М."),
            ("Alexey Korolyov", "Королёв Алексей"),
            ("Хейф", "Kheyf A."),
            ("Хейф", "Хеи\u{306}ф"),
            ("Короле\u{308}в", "Королёв"),
            ("Muller", "Mu\u{308}ller"),
        ] {
            assert!(fits(one, other), "{one}");
        }
        assert!(!fits("Jon", "Marion") && !fits("Jo", "Петров") && !fits("Kaplan", "Куперман И."));
    }

    #[test]
    fn case_order_and_the_dots_on_a_letter_do_not_matter_but_an_initial_does() {
        assert!(fits("КОРОЛЕВ", "Королёв Ю.") && fits("ю. корол", "Королёв Юрий"));
        assert!(fits("tinsley, marion", "Marion Tinsley"));
        assert!(!fits("Коган К.", "Коган М") && !fits("Коганов", "Коган М"));
        assert!(fits("Романов В.А.", "Романов В.А.") && fits("В. Романов", "Романов В.А."));
        assert!(!fits("Романов В.В.", "Романов В.А.") && !fits("Романов А.В.", "Романов В.А."));
    }
}
