//! The words of a game's moves: where each one ends, and what it is.

use damka_board::raw::{
    VERDICT_SIGNS, WrittenMove, is_dashes, is_result, standard_result, to_plain,
};
use damka_words::Code;

use crate::record::Item;

/// What may stand between a move's squares. The last two are the Cyrillic letter.
const SEPARATORS: [char; 10] = ['-', 'x', ':', 'X', '–', '—', '−', '×', 'х', 'Х'];
/// Fewer letters after a move are more likely a typing mistake than a remark.
const MIN_REMARK_LETTERS: usize = 4;
/// A longer number before a move is more likely a year.
const MAX_MOVE_NUMBER_DIGITS: usize = 3;

pub(crate) enum Word<'a> {
    MoveNumber,
    Move {
        text: &'a str,
        /// An error if it names a square that the board does not have.
        squares: Result<WrittenMove, damka_board::Error>,
        /// A verdict, as in `f6-g5=`, or a comment that has lost its braces and spaces, as in
        /// `8-11Redlostontime`.
        remark: Option<&'a str>,
    },
    /// A strength mark, a numeric annotation or a verdict.
    Note(Item),
    Dashes,
    Result(&'static str),
    /// It has no digit, so it is no mistyped move.
    Prose,
    Unknown,
}

/// The word that starts `text`: as it is written, and what it is.
pub(crate) fn first_word(text: &str) -> (&str, Word<'_>) {
    if let Some(draw) = decimal_draw(text) {
        return (draw, Word::Result("1/2-1/2"));
    }
    if let Some(number) = move_number(text) {
        return (number, Word::MoveNumber);
    }
    if let Some(mark) = strength_mark(text) {
        return (mark, Word::Note(Item::Strength(mark.to_owned())));
    }
    let word = &text[..word_length(text)];
    (word, classify(word))
}

fn classify(word: &str) -> Word<'_> {
    if let Some(digits) = word.strip_prefix('$')
        && let Ok(nag) = digits.parse()
    {
        return Word::Note(Item::Nag(nag));
    }
    if is_verdict(word) {
        return if is_dashes(word) { Word::Dashes } else { Word::Note(Item::Comment(word.into())) };
    }
    if !word.starts_with(char::is_alphabetic)
        && let Some(result) = standard_result(word)
    {
        return Word::Result(result);
    }
    match WrittenMove::parse(word) {
        Err(error) if error.code() == Code::MalformedMove => match book_move(word) {
            Some(book_move) => book_move,
            None if word.contains(is_digit) => Word::Unknown,
            None => Word::Prose,
        },
        squares => Word::Move { text: word, squares, remark: None },
    }
}

/// Whether `word` is a sign such as `=` or `+-`, or the `X` with which books mark a win.
fn is_verdict(word: &str) -> bool {
    // Nearly every word is a move or a result, and is told by its first byte.
    if word.starts_with(|first| matches!(first, '0'..='9' | 'a'..='h')) {
        return false;
    }
    let plain = to_plain(word);
    let signs = plain.trim_end_matches('.');
    signs == "x" || (!signs.is_empty() && signs.chars().all(|sign| VERDICT_SIGNS.contains(&sign)))
}

/// A move that is only its end square, or that has a verdict or a remark joined to it.
fn book_move(word: &str) -> Option<Word<'_>> {
    // A Cyrillic З may be the move's last digit, or a letter of the remark.
    let suffix = word.rsplit(is_digit).next()?;
    with_suffix(word, suffix).or_else(|| with_suffix(word, word.rsplit(looks_like_digit).next()?))
}

fn with_suffix<'a>(word: &'a str, suffix: &'a str) -> Option<Word<'a>> {
    let text = before(word, suffix);
    let letters = suffix.chars().filter(|letter| letter.is_alphabetic()).count();
    let remark = match suffix {
        "" | "." => None,
        _ if is_verdict(suffix) || letters >= MIN_REMARK_LETTERS => Some(suffix),
        _ => return None,
    };
    let squares = WrittenMove::parse(text).ok().or_else(|| WrittenMove::lone_end(text))?;
    Some(Word::Move { text, squares: Ok(squares), remark })
}

/// The `0.5-0.5` or `0,5:0,5` that starts `text`, and that looks like a move number.
fn decimal_draw(text: &str) -> Option<&str> {
    let after_first_half = text.strip_prefix("0.5").or_else(|| text.strip_prefix("0,5"))?;
    let draw = before(text, after_first_half.split_once('5')?.1);
    standard_result(draw).map(|_| draw)
}

pub(crate) fn move_number(text: &str) -> Option<&str> {
    // Most words are moves, which this tells at once.
    if text.as_bytes().first().is_some_and(u8::is_ascii_alphabetic) {
        return None;
    }
    dotted_move_number(text).or_else(|| undotted_move_number(text))
}

/// The `12)` or `12` that starts `text`. It is a move number only before a move.
fn undotted_move_number(text: &str) -> Option<&str> {
    let after_digits = text.trim_start_matches(is_digit);
    let digits = text.len() - after_digits.len();
    let after_number = match after_digits.strip_prefix(')') {
        Some(after_bracket) => after_bracket,
        None if after_digits.starts_with(char::is_whitespace) => after_digits,
        None => return None,
    };
    let next = after_number.trim_start();
    let is_move = |word| matches!(classify(word), Word::Move { .. }) || word.starts_with("--");
    // In `11 - 15` the number is a square.
    let is_before_move = (1..=MAX_MOVE_NUMBER_DIGITS).contains(&digits)
        && (next.starts_with("--") || !next.starts_with(SEPARATORS))
        && is_move(&next[..word_length(next)]);
    is_before_move.then(|| before(text, after_number))
}

/// The `12.`, `12...` or `...` that starts `text`.
fn dotted_move_number(text: &str) -> Option<&str> {
    let after_digits = text.trim_start_matches(is_digit);
    let after_dots = after_digits.trim_start_matches(['.', '…', ',', ';']);
    (after_dots.len() < after_digits.len()).then(|| before(text, after_dots))
}

/// The mark such as `!?` or `(!?)` that starts `text`.
pub(crate) fn strength_mark(text: &str) -> Option<&str> {
    let after_mark = match text.strip_prefix('(') {
        Some(inner) => after_strength_signs(inner)?.strip_prefix(')')?,
        None => after_strength_signs(text)?,
    };
    Some(before(text, after_mark))
}

/// `None` unless `text` starts with at least one.
fn after_strength_signs(text: &str) -> Option<&str> {
    const SIGNS: [char; 2] = ['!', '?'];
    Some(text.strip_prefix(SIGNS)?.trim_start_matches(SIGNS))
}

/// The length of the word that starts `text`. A move is one word even if there are spaces round
/// its separators, as in `g7 : e5`.
fn word_length(text: &str) -> usize {
    let mut length = unbroken_length(text);
    if !text.starts_with(char::is_alphanumeric) {
        return length;
    }
    while let Some(rest) = next_square(&text[..length], &text[length..]) {
        length = before(text, rest).len() + unbroken_length(rest);
    }
    length
}

/// If a separator and a square continue the move `so_far`, `rest` from that square on.
fn next_square<'a>(so_far: &str, rest: &'a str) -> Option<&'a str> {
    let mut rest = rest.trim_start();
    if !so_far.ends_with(SEPARATORS) {
        rest = rest.strip_prefix(SEPARATORS)?.trim_start();
    }
    let is_square = rest.starts_with(char::is_alphanumeric)
        && rest.chars().take(2).any(looks_like_digit)
        && dotted_move_number(rest).is_none()
        && !is_result(&to_plain(&rest[..unbroken_length(rest)]));
    is_square.then_some(rest)
}

/// The length of `text` up to a space or punctuation. The first character always counts, so that
/// the parser moves on.
fn unbroken_length(text: &str) -> usize {
    let end = text.char_indices().skip(1).find(|&(_, letter)| ends_word(letter));
    end.map_or(text.len(), |(length, _)| length)
}

fn ends_word(letter: char) -> bool {
    letter.is_whitespace()
        || matches!(letter, '{' | '}' | '(' | ')' | '[' | ']' | '!' | '?' | '$' | '%' | ',' | ';')
}

/// The words and punctuation that start `text`, up to the next piece of PDN.
pub(crate) fn prose(text: &str) -> &str {
    let mut rest = text;
    loop {
        let next = rest.trim_start();
        if next.is_empty() || next.starts_with(['{', '}', '(', ')', '[', ']', '%', '/']) {
            return before(text, rest);
        }
        let (written, word) = first_word(next);
        let is_punctuation = written.chars().all(|sign| ".,;!?-–—".contains(sign));
        // A sentence may name a square. After a move number, it would be a move.
        let is_square_in_sentence = rest.len() < text.len()
            && matches!(&word, Word::Move { squares: Ok(squares), .. } if is_lone_square(squares));
        if !is_punctuation && !is_square_in_sentence && !matches!(word, Word::Prose) {
            return before(text, rest);
        }
        rest = &next[written.len()..];
    }
}

/// The text of the `[remark]` that starts `text`, unless it has moves and so is a variation.
pub(crate) fn bracketed_remark(text: &str) -> Option<&str> {
    let (inner, _) = text.strip_prefix('[')?.split_once(']')?;
    let mut rest = inner.trim_start();
    // Programs keep data such as `[%clk 0:05:00]` in brackets.
    while !rest.is_empty() && !inner.starts_with('%') {
        let (written, word) = first_word(rest);
        if matches!(word, Word::Move { squares: Ok(squares), .. } if !is_lone_square(&squares)) {
            return None;
        }
        rest = rest[written.len()..].trim_start();
    }
    Some(inner)
}

pub(crate) fn is_lone_square(written: &WrittenMove) -> bool {
    written.from_file.is_none() && written.squares.len() == 1
}

/// The plies before the move with this number: 0 for `1.` and 1 for `1...`.
pub(crate) fn plies_before(number: &str) -> Option<usize> {
    let dots = number.trim_start_matches(is_digit);
    let whole_moves = before(number, dots).parse::<usize>().ok()?.checked_sub(1)?;
    whole_moves.checked_mul(2)?.checked_add(usize::from(dots.contains("..") || dots.contains('…')))
}

/// The part of `text` before `rest`, with which it ends.
fn before<'a>(text: &'a str, rest: &str) -> &'a str {
    &text[..text.len() - rest.len()]
}

pub(crate) fn is_digit(letter: char) -> bool {
    letter.is_ascii_digit()
}

/// Books and scans have the Cyrillic З for 3.
fn looks_like_digit(letter: char) -> bool {
    is_digit(letter) || matches!(letter, 'З' | 'з')
}
