//! Brings the ways to write one name together.

use any_ascii::any_ascii;
use unicode_normalization::UnicodeNormalization;

/// Where the usual ways to write Russian in Latin letters differ, in the order that they apply.
const ROMANISATIONS: [(&str, &str); 12] = [
    ("shch", "sh"),
    ("sch", "sh"),
    ("tch", "ch"),
    ("kh", "h"),
    ("tz", "ts"),
    ("x", "ks"),
    ("w", "v"),
    ("j", "i"),
    ("y", "i"),
    ("ii", "i"),
    ("ie", "e"),
    ("io", "e"),
];

/// A name as words in lower case, without accents.
#[derive(Clone, Debug)]
pub(super) struct Spelling {
    pub(super) words: Vec<String>,
    pub(super) is_cyrillic: bool,
}

impl Spelling {
    pub(super) fn of(name: &str) -> Self {
        let mut plain = String::new();
        for letter in name.nfc().flat_map(char::to_lowercase) {
            match letter {
                // Russian is mostly typed with е for ё.
                'ё' => plain.push('е'),
                _ if letter.is_ascii() || is_cyrillic(letter) => plain.push(letter),
                _ => plain.push_str(&any_ascii::any_ascii_char(letter).to_lowercase()),
            }
        }
        let words = plain.split(|letter: char| letter.is_ascii() && !letter.is_alphanumeric());
        let words = words.filter(|word| !word.is_empty()).map(str::to_owned).collect();
        Self { words, is_cyrillic: plain.contains(is_cyrillic) }
    }
}

/// A word in Latin letters, loosely enough that `tsitsenovetsky` and `циценоветский` agree.
pub(super) fn romanised(word: &str) -> String {
    let latin = any_ascii(word).replace('\'', "");
    ROMANISATIONS.iter().fold(latin, |word, (from, to)| word.replace(from, to))
}

fn is_cyrillic(letter: char) -> bool {
    matches!(letter, '\u{400}'..='\u{4ff}')
}
