//! Tells the first line of a game without tags from a title.

use damka_board::raw::{WrittenMove, has_shape_of_move, looks_like_fen, standard_result, to_plain};

use crate::word::{Word, first_word, is_digit, move_number};

/// How far into a line the moves may start, after a label or a FEN.
const MAX_PREFIX_BYTES: usize = 256;
/// The most letters that a FEN has in a row, as in `WKe1`.
const MAX_FEN_LETTERS: usize = 3;
/// What a FEN may have for the side to move. The last two are the Cyrillic letter.
const TURNS: [char; 7] = ['W', 'w', 'B', 'b', '?', 'В', 'в'];

/// Whether a line outside any game holds moves, unlike a title such as `1947. Round 1`.
pub(crate) fn looks_like_moves(line: &str) -> bool {
    let Some(number) = move_number(line) else {
        let (written, _) = first_word(line);
        return WrittenMove::parse(written).is_ok() && standard_result(written).is_none();
    };
    let rest = line[number.len()..].trim_start();
    if rest.is_empty() || rest.starts_with("...") || rest.starts_with("--") {
        return true;
    }
    // After a move number, even a mistyped move starts a game, so that it gets reported.
    let (written, word) = first_word(rest);
    has_shape_of_move(written) || matches!(word, Word::Move { squares: Ok(_), .. })
}

/// Whether `line` starts with the first mover's first move: `1. c3-d4`, but not `1. ... f6-g5`.
pub(crate) fn starts_with_first_move(line: &str) -> bool {
    let is_reply = |rest: &str| rest.trim_start().starts_with(['.', '…']);
    let is_first = |number: &str| matches!(number, "1." | "1)" | "1");
    move_number(line).is_some_and(|number| is_first(number) && !is_reply(&line[number.len()..]))
        && looks_like_moves(line)
}

/// The FEN that starts `line` without a tag round it.
pub(crate) fn bare_fen(line: &str) -> Option<&str> {
    // This comes first since it is quick, and nearly every line fails it.
    line.strip_prefix(TURNS)?.trim_start().strip_prefix(':')?;
    let before_notes = line.split(['{', '(', '%', '\t']).next()?;
    let is_past_fen = |&at: &usize| {
        let rest = &line[at..];
        starts_numbered_move(rest) || starts_word(rest) || standard_result(rest).is_some()
    };
    let end = word_starts(before_notes).find(is_past_fen).unwrap_or(before_notes.len());
    let fen = line[..end].trim_end_matches([' ', '*']);
    // Neither the move `b:b6` nor the title `W: Brown B: White` lists pieces.
    let compact = to_plain(fen).replace(' ', "");
    let has_pieces = compact.contains(":w") && compact.contains(":b") && fen.contains(is_digit);
    (looks_like_fen(fen) && has_pieces).then_some(fen)
}

fn starts_word(text: &str) -> bool {
    text.chars().take_while(|letter| letter.is_alphabetic()).count() > MAX_FEN_LETTERS
}

/// The label, such as `Game: `, that stands before moves or a FEN on `line`.
pub(crate) fn label(line: &str) -> Option<&str> {
    for at in word_starts(line) {
        let (label, rest) = line.split_at(at);
        // Numbers after a colon may as well be a score or a date.
        let is_announced_move =
            label.ends_with(": ") && rest.starts_with(char::is_alphabetic) && starts_move(rest);
        if is_announced_move || starts_numbered_move(rest) || bare_fen(rest).is_some() {
            return Some(label);
        }
    }
    None
}

pub(crate) fn ends_with_result(text: &str) -> bool {
    text.split_whitespace().next_back().and_then(standard_result).is_some()
}

/// The places near the start of `line` where a word other than the first may begin.
fn word_starts(line: &str) -> impl Iterator<Item = usize> {
    line.match_indices([' ', '\t', ':', '"', '\''])
        .map(|(at, separator)| at + separator.len())
        .take_while(|&at| at < MAX_PREFIX_BYTES)
}

fn starts_numbered_move(text: &str) -> bool {
    let Some(number) = move_number(text) else {
        return false;
    };
    // A comma separates the squares of a FEN.
    number.starts_with(is_digit)
        && number.ends_with(['.', '…', ')'])
        && starts_move(text[number.len()..].trim_start())
}

/// Whether `text` starts with a move that no prose follows, as it does in `12-14 May`.
fn starts_move(text: &str) -> bool {
    let (written, Word::Move { squares: Ok(_), .. }) = first_word(text) else {
        return false;
    };
    let rest = text[written.len()..].trim_start();
    let (_, next_word) = first_word(rest);
    !rest.starts_with(char::is_alphabetic) || !matches!(next_word, Word::Prose)
}
