//! Parses one line of a list of openings. It has a start (a FEN or some moves) and perhaps a name.

use damka_board::raw::{
    WrittenMove, has_numbered_squares, has_shape_of_move, looks_like_fen, standard_result, to_plain,
};
use damka_board::{Game, Square};
use damka_words::Result;

use crate::opening::Opening;

/// How many separators of one kind are tried as the end of an opening. A FEN has fewer.
const MAX_SEPARATORS: usize = 64;

/// What a line begins its opening with.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Start {
    Moves,
    Fen,
    /// A FEN written as in PDN: `[FEN "…"]`.
    FenTag,
}

pub(crate) struct ParsedLine {
    pub(crate) opening: Opening,
    pub(crate) start: Start,
}

/// Moves are played on from `base`. A FEN takes only the variant from it.
pub(crate) fn parse_line(line: &str, base: &Game) -> Result<ParsedLine> {
    let (label, rest) = split_label(line);
    let mut parsed = match rest.split_once(['\t', '#']) {
        Some((start, name)) => parse_opening(start, name, base)?,
        None => parse_opening(rest, "", base)
            .or_else(|cause| parse_with_other_separator(rest, base).ok_or(cause))?,
    };
    if parsed.opening.name.is_empty() {
        parsed.opening.name = unquoted(label).to_owned();
    }
    Ok(parsed)
}

/// The row's number or name, if one stands before the opening, and the rest of the line.
fn split_label(line: &str) -> (&str, &str) {
    let after_number = line.trim_start_matches(|letter: char| letter.is_ascii_digit());
    let (number, _) = line.split_at(line.len() - after_number.len());
    let after_punctuation = after_number.trim_start_matches(['.', ')', ':', ' ', '\t', ',', ';']);
    let is_column = after_number.starts_with([',', ';']) && has_move(after_punctuation);
    if !number.is_empty() && (is_column || looks_like_fen(after_punctuation)) {
        return (number, after_punctuation);
    }
    // Commas and semicolons also stand between moves, so they end only a name before a FEN.
    for (at, separator) in line.match_indices(['\t', '#', ',', ';']).take(MAX_SEPARATORS) {
        let (label, rest) = (&line[..at], &line[at + 1..]);
        if looks_like_start(label) {
            break;
        }
        let first_column = rest.split('\t').next().unwrap_or_default();
        if looks_like_fen(rest) || (matches!(separator, "\t" | "#") && has_move(first_column)) {
            return (label, rest);
        }
    }
    ("", line)
}

/// A spreadsheet or an editor may have put something else in the tab's place.
fn parse_with_other_separator(line: &str, base: &Game) -> Option<ParsedLine> {
    let mut separators = vec!["\",", ";", "  "];
    // Between moves, a single space separates nothing but moves.
    if looks_like_fen(line) {
        separators.extend([",", " "]);
    } else if line.split(',').next().is_some_and(has_move) {
        separators.push(",");
    }
    for separator in separators {
        for (at, _) in line.match_indices(separator).take(MAX_SEPARATORS) {
            let (start, name) = (&line[..at], &line[at + separator.len()..]);
            if !continues_start(start, separator, name)
                && let Ok(parsed) = parse_opening(start, name, base)
            {
                return Some(parsed);
            }
        }
    }
    None
}

fn parse_opening(text: &str, name: &str, base: &Game) -> Result<ParsedLine> {
    let start = start_of(text);
    let game = match start {
        Start::Fen | Start::FenTag => Game::from_fen(base.variant(), text)?,
        Start::Moves => {
            let mut game = base.clone();
            game.play_text(text)?;
            game
        }
    };
    let first_column = name.split('\t').next().unwrap_or_default();
    let name = unquoted(first_column).to_owned();
    let has_set_up = start != Start::Moves;
    Ok(ParsedLine { opening: Opening { name, game, record: None, has_set_up }, start })
}

fn unquoted(cell: &str) -> &str {
    cell.trim().trim_end_matches([',', ';']).trim_matches('"')
}

fn start_of(text: &str) -> Start {
    if !looks_like_fen(text) {
        Start::Moves
    } else if text.trim_start().starts_with('[') {
        Start::FenTag
    } else {
        Start::Fen
    }
}

/// Whether a line that is no opening can be a title, because it has no trace of one.
pub(crate) fn may_be_title(line: &str) -> bool {
    !looks_like_start(line) && !has_fen(line)
}

/// Whether there is a FEN anywhere in `text`, even a faulty one.
pub(crate) fn has_fen(text: &str) -> bool {
    let plain = to_plain(text);
    looks_like_fen(text) || (plain.contains(":w") && plain.contains(":b"))
}

/// Whether `rest` is more pieces or moves of `start`. Taken for a name, it would hide a mistake.
fn continues_start(start: &str, separator: &str, rest: &str) -> bool {
    let plain = to_plain(rest.trim());
    let first_word = plain.split([' ', ',', '.']).next().unwrap_or_default();
    let square = first_word.trim_start_matches('k');
    if matches!(square.as_bytes(), [b'a'..=b'z', b'0'..=b'9', ..]) {
        return true;
    }
    if !looks_like_fen(start) {
        return has_move(rest);
    }
    let is_square = |item: &str| item.trim().trim_start_matches('k').parse::<Square>().is_ok();
    let has_more_squares = plain.split(',').skip(1).any(is_square);
    has_more_squares || may_be_mistyped_square(first_word, start, separator == ",")
}

/// Whether `word` may be meant as one more square of `fen`.
fn may_be_mistyped_square(word: &str, fen: &str, is_after_comma: bool) -> bool {
    let is_digit = |letter: char| letter.is_ascii_digit();
    let length = word.chars().count();
    if standard_result(word).is_some() {
        return false;
    }
    if word.starts_with(is_digit) && !word.contains(char::is_alphabetic) {
        // A long number is a year or a problem's number, unless it is two squares run together.
        let is_long_number = length > 2 && word.chars().all(is_digit);
        return has_numbered_squares(fen) && (is_after_comma || !is_long_number);
    }
    let is_letters_and_digit = word.contains(char::is_alphabetic) && word.contains(is_digit);
    (is_letters_and_digit && length <= 4)
        || word == "k"
        || (is_after_comma && (1..=2).contains(&length))
}

fn looks_like_start(text: &str) -> bool {
    looks_like_fen(text) || has_move(text)
}

fn has_move(text: &str) -> bool {
    to_plain(text).split([' ', '\t', '.', ',', ';', '"']).any(looks_like_move)
}

/// Even a move between squares that do not exist looks like one.
fn looks_like_move(word: &str) -> bool {
    let ends_in_digit = word.ends_with(|letter: char| letter.is_ascii_digit());
    (has_shape_of_move(word) && ends_in_digit) || WrittenMove::parse(word).is_ok()
}
