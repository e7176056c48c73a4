//! Splits a list of moves, as people type and paste it, into its moves.

use crate::input_text::{VERDICT_SIGNS, is_dashes, is_result, standard_result, to_plain};

const JOINERS: [char; 3] = ['-', 'x', ':'];
const MARKS: [char; 3] = ['.', '!', '?'];

/// The moves of a typed list, without its move numbers, comments, variations, verdicts and result.
/// The dashes of a passed turn count as a move.
pub fn split_moves(list: &str) -> Vec<String> {
    let is_separator = |letter: char| letter.is_whitespace() || ",;\"".contains(letter);
    let plain = to_plain(list);
    let main_line = main_line(&plain);
    let words: Vec<&str> = main_line.split(is_separator).filter_map(without_trimmings).collect();
    let mut moves: Vec<String> = Vec::new();
    for (index, &word) in words.iter().enumerate() {
        let next = words.get(index + 1);
        // One dash between two words joins squares, as in `c3 - d4`.
        let is_pass = is_dashes(word) && (word.len() > 1 || index == 0 || next.is_none());
        match moves.last_mut() {
            Some(last) if !is_pass && is_continued_by(last, word) => last.push_str(word),
            // A move number that has no dot.
            _ if is_number(word) && next.is_some_and(|next| starts_move(next)) => {}
            _ => moves.push(word.to_owned()),
        }
    }
    moves
}

/// Whether `word` is more of a move that is written with spaces.
fn is_continued_by(so_far: &str, word: &str) -> bool {
    !is_dashes(so_far) && (so_far.ends_with(JOINERS) || word.starts_with(JOINERS))
}

/// Unlike a number, which may be the second square of `11 15`.
fn starts_move(word: &str) -> bool {
    word.starts_with("--") || !(is_number(word) || word.starts_with(JOINERS))
}

fn is_number(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_digit())
}

/// `text` without its comments, and without what stands in brackets after a move. A comment or a
/// bracket that is never closed stays in, so that it is reported and the moves after it are not
/// lost in silence.
fn main_line(text: &str) -> String {
    let mut kept = String::new();
    // For each open bracket, its closer and the length of what was kept before it.
    let mut open: Vec<(char, usize)> = Vec::new();
    let mut has_word = false;
    for letter in text.chars() {
        kept.push(letter);
        match (letter, open.last().copied()) {
            (_, Some((closer, length))) if letter == closer => {
                open.pop();
                kept.truncate(length);
                kept.push(' ');
            }
            (_, Some(('}', _))) => {}
            ('{', _) => open.push(('}', kept.len() - 1)),
            ('(', _) if has_word => open.push((')', kept.len() - 1)),
            ('[', _) if has_word => open.push((']', kept.len() - 1)),
            _ => has_word |= letter.is_alphanumeric(),
        }
    }
    kept
}

/// `word` without its move number, marks and verdict. `None` if that leaves no move.
fn without_trimmings(word: &str) -> Option<&str> {
    if standard_result(word).is_some() {
        return None;
    }
    let word = without_move_number(word).trim_matches(MARKS);
    let word = if is_dashes(word) { word } else { without_verdict(word).trim_matches(MARKS) };
    (!word.is_empty() && !is_result(word)).then_some(word)
}

/// `word` without a final `=` or the like. A final dash alone belongs to the move.
fn without_verdict(word: &str) -> &str {
    let rest = word.trim_end_matches(VERDICT_SIGNS);
    if &word[rest.len()..] == "-" { word } else { rest }
}

/// `word` without a leading `12.` or `12)`.
fn without_move_number(word: &str) -> &str {
    match word.split_once(['.', ')']) {
        Some((number, rest)) if is_number(number) => rest,
        _ => word,
    }
}
