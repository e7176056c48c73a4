//! Moves with their numbers, as a reader sees them.

use damka_board::{Move, Position};
use damka_pdn::Record;

/// The moves of `line`, which starts from `position` at the `ply` of `record`. A reply has a number
/// only if it comes first.
pub(crate) fn numbered(
    record: &Record,
    ply: usize,
    position: &Position,
    line: &[Move],
) -> Vec<String> {
    let with_number = |(place, text): (usize, String)| {
        if place > 0 && is_reply(record, ply + place) {
            text
        } else {
            format!("{} {text}", record.move_number(ply + place))
        }
    };
    position.line_text(record.variant, line).into_iter().enumerate().map(with_number).collect()
}

/// Whether the move at `ply` is the second one with its number.
pub(crate) fn is_reply(record: &Record, ply: usize) -> bool {
    record.move_number(ply).ends_with("...")
}
