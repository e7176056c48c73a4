//! A move as the page needs it, to take it from the user's clicks and to animate it.

use damka_board::{Move, Position, Square, Variant};
use serde::Serialize;

/// The squares are algebraic in every variant, since the page names its own that way.
#[derive(Serialize)]
pub struct MoveView {
    text: String,
    /// Every route by which the piece can make this move.
    paths: Vec<Vec<String>>,
    captured: Vec<String>,
}

impl MoveView {
    pub fn new(variant: Variant, position: &Position, mv: Move) -> Self {
        Self {
            text: position.move_text(variant, mv),
            paths: position.paths(variant, mv).into_iter().map(square_names).collect(),
            captured: square_names(mv.captured()),
        }
    }
}

fn square_names(squares: impl IntoIterator<Item = Square>) -> Vec<String> {
    squares.into_iter().map(|square| square.to_string()).collect()
}
