//! Moves with their numbers, as a page shows them.

use damka_board::{Move, Position};
use damka_pdn::Record;

const NO_BREAK_SPACE: char = '\u{a0}';

/// The moves of `line`, which starts from `position` at the `ply` of `record`. A reply has a number
/// only if it comes first.
pub(crate) fn numbered(
    record: &Record,
    ply: usize,
    position: &Position,
    line: &[Move],
) -> Vec<String> {
    let with_number = |(place, text): (usize, String)| {
        let number = record.move_number(ply + place);
        let is_reply = number.ends_with("...");
        if is_reply && place > 0 { text } else { format!("{number}{NO_BREAK_SPACE}{text}") }
    };
    position.line_text(record.variant, line).into_iter().enumerate().map(with_number).collect()
}
