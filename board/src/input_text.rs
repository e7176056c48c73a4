//! Text as people type and paste it.

use std::borrow::Cow;

use damka_files::is_invisible;

/// The longest FEN or single move that is read, in bytes.
pub(crate) const MAX_TEXT_BYTES: usize = 4096;
/// The length of a move with two squares, such as `c3-d4` or `11-15`.
const SHORT_MOVE_BYTES: usize = 5;
/// The signs that make up verdicts on a position, such as `=`, `+-` and `+/=`.
pub const VERDICT_SIGNS: [char; 12] = ['+', '-', '=', '/', '±', '∓', '⩲', '⩱', '∞', '≈', '~', '#'];

/// Lower-case text with look-alike letters, dashes, quotes and spaces replaced by ASCII ones.
pub fn to_plain(text: &str) -> Cow<'_, str> {
    if text.bytes().all(|byte| byte.is_ascii() && !byte.is_ascii_uppercase()) {
        return text.into();
    }
    if text.is_ascii() {
        return text.to_ascii_lowercase().into();
    }
    let plain = |letter: char| match letter {
        // Cyrillic letters that look like Latin ones, or like a digit, in either case.
        'а' => Some('a'),
        'в' | 'ь' => Some('b'),
        'с' => Some('c'),
        'е' => Some('e'),
        'н' => Some('h'),
        'к' => Some('k'),
        'з' => Some('3'),
        'х' | '×' => Some('x'),
        '‐'..='―' | '−' => Some('-'),
        '“' | '”' | '„' | '«' | '»' => Some('"'),
        '…' => Some('.'),
        invisible if is_invisible(invisible) => None,
        space if space.is_whitespace() => Some(' '),
        other => Some(other),
    };
    text.chars().flat_map(char::to_lowercase).filter_map(plain).collect()
}

/// The start of `text`, safe to show in a one-line message.
pub fn excerpt(text: &str) -> String {
    const SHOWN: usize = 48;
    let harmless = |letter: char| if letter.is_control() { '?' } else { letter };
    let mut shown: String = text.chars().take(SHOWN).map(harmless).collect();
    if text.chars().nth(SHOWN).is_some() {
        shown.push_str("...");
    }
    shown
}

/// Whether a word that has been through [`to_plain`] is the result of a game.
pub fn is_result(word: &str) -> bool {
    word == "½-½" || standard_result(word) == Some(word)
}

/// A result as PDN writes it, from any usual spelling, such as `1:0`, `0.5-0.5` or `½ - ½`.
pub fn standard_result(text: &str) -> Option<&'static str> {
    let plain = to_plain(text);
    let Some((first, second)) = plain.split_once(['-', ':']) else {
        return ["*", "1/2"].into_iter().find(|result| *result == plain.trim());
    };
    let is_half = |points| matches!(points, "1/2" | "½" | "0.5" | "0,5");
    Some(match (first.trim(), second.trim()) {
        ("1", "0") => "1-0",
        ("0", "1") => "0-1",
        ("2", "0") => "2-0",
        ("0", "2") => "0-2",
        ("1", "1") => "1-1",
        ("0", "0") => "0-0",
        (first, second) if is_half(first) && is_half(second) => "1/2-1/2",
        _ => return None,
    })
}

/// Whether `word` may be meant as a move with two squares, even if they are mistyped.
pub fn has_shape_of_move(word: &str) -> bool {
    word.len() <= SHORT_MOVE_BYTES && word.contains(['-', 'x', 'X', ':'])
}

/// Whether `word` is nothing but dashes, as ballot tables write a passed turn.
pub fn is_dashes(word: &str) -> bool {
    !word.is_empty() && to_plain(word).bytes().all(|byte| byte == b'-')
}
