//! Positions and verdicts as several commands print them.

use std::fmt::Display;

use damka_board::{Color, Game, Piece, Square};
use damka_endgame::{Advice, Verdict};
use damka_player::Value;

/// The board as text from White's side, with the squares' numbers where players use them.
pub(crate) fn diagram(game: &Game) -> String {
    let position = game.position();
    let variant = game.variant();
    let mut lines = Vec::new();
    for rank in (0..8).rev() {
        let piece_on = |square| position.piece_at(square).map_or('.', Piece::letter);
        let mut line = format!("{} {}", rank + 1, row(rank, piece_on));
        if variant.is_numeric() {
            line += &format!("    {}", row(rank, |square| square.number()));
        }
        lines.push(line.trim_end().to_owned());
    }
    lines.push("   a b c d e f g h\n".to_owned());
    lines.push(format!("{} to move, {variant} rules: {}", position.turn(), game.fen()));
    lines.join("\n")
}

/// From a to h, with `cell` on the dark squares.
fn row<T: Display>(rank: u8, cell: impl Fn(Square) -> T) -> String {
    let text = |file| match Square::from_coordinates(file, rank) {
        Some(dark) => format!("{:>2}", cell(dark)),
        None => "  ".to_owned(),
    };
    (0..8).map(text).collect()
}

/// The line of a won or lost game, with its length.
pub(crate) fn whole_line(moves: &[String]) -> String {
    let unit = if moves.len() == 1 { "ply" } else { "plies" };
    format!("Line of {} {unit}: {}", moves.len(), moves.join(" "))
}

/// The endgame tables' verdict as a sentence. `turn` is the side to move.
pub(crate) fn advice(turn: Color, advice: &Advice) -> String {
    let quickest = advice.unlimited.plies().unwrap_or(0);
    let caveat = if advice.spoiled {
        ", but a move limit spoils the win: with best play it is a draw"
    } else if !advice.proven {
        ", but it is not settled whether a move limit spoils the win"
    } else if advice.least_plies > quickest {
        &format!(". The draw rules block the quickest way, which would take {quickest}")
    } else {
        ""
    };
    format!("Endgame tables: {} for {turn}{caveat}.", verdict(advice.verdict, advice.least_plies))
}

/// With a range of plies, if the distance under the draw rules is not known exactly.
pub(crate) fn verdict(verdict: Verdict, least_plies: u16) -> String {
    match verdict.plies() {
        Some(most) if least_plies < most => {
            format!("{} in {least_plies} to {most} plies", verdict.outcome().name())
        }
        _ => verdict.to_string(),
    }
}

/// What is proved, where `value` is for the side `turn`.
pub(crate) fn proved(value: Value, turn: Color) -> String {
    match value {
        Value::WIN | Value::LOSS => format!("Proved: a {value} for {turn}."),
        Value::DRAW => "Proved: a draw.".to_owned(),
        Value::UNKNOWN => "The result is unknown: nothing is proved.".to_owned(),
        half => format!("The result is unknown, but it is proved to be {half} for {turn}."),
    }
}
