//! Text as people type and paste it.

use std::borrow::Cow;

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
        // The byte-order mark, the soft hyphen and the characters of no width.
        '\u{feff}' | '\u{ad}' | '\u{200b}'..='\u{200f}' => None,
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
    matches!(word, "*" | "1-0" | "0-1" | "2-0" | "0-2" | "1-1" | "0-0" | "1/2-1/2" | "1/2" | "½-½")
}

/// Whether `word` may be meant as a move with two squares, even if they are mistyped.
pub fn has_shape_of_move(word: &str) -> bool {
    word.len() <= SHORT_MOVE_BYTES && word.contains(['-', 'x', 'X', ':'])
}

/// The moves of a typed list, without its move numbers, comments, verdicts and result.
pub fn split_moves(list: &str) -> Vec<String> {
    const JOINERS: [char; 3] = ['-', 'x', ':'];
    const MARKS: [char; 3] = ['.', '!', '?'];
    let is_separator = |letter: char| letter.is_whitespace() || ",;\"".contains(letter);
    let plain = to_plain(list);
    let mut moves: Vec<String> = Vec::new();
    for word in outside_comments(&plain).flat_map(|part| part.split(is_separator)) {
        let word =
            without_verdict(without_move_number(word).trim_matches(MARKS)).trim_matches(MARKS);
        if word.is_empty() || is_result(word) {
            continue;
        }
        match moves.last_mut() {
            // One move written with spaces, as in `c3 - d4`.
            Some(last) if last.ends_with(JOINERS) || word.starts_with(JOINERS) => {
                last.push_str(word);
            }
            _ => moves.push(word.to_owned()),
        }
    }
    moves
}

/// The parts of `text` that are not in braces. A comment that is never closed stays in, so that it
/// is reported and the moves after it are not lost in silence.
fn outside_comments(text: &str) -> impl Iterator<Item = &str> {
    let mut parts = text.split('{');
    let before_first = parts.next();
    let after_each = parts.map(|part| part.split_once('}').map_or(part, |(_, after)| after));
    before_first.into_iter().chain(after_each)
}

/// `word` without a final `=` or the like. A final dash alone belongs to the move.
fn without_verdict(word: &str) -> &str {
    let rest = word.trim_end_matches(VERDICT_SIGNS);
    if &word[rest.len()..] == "-" { word } else { rest }
}

/// `word` without a leading `12.` or `12)`.
fn without_move_number(word: &str) -> &str {
    match word.split_once(['.', ')']) {
        Some((number, rest)) if number.bytes().all(|byte| byte.is_ascii_digit()) => rest,
        _ => word,
    }
}
