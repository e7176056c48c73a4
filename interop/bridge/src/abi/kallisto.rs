//! Kallisto's positions, moves and callbacks.

use std::ffi::{c_char, c_int};

use damka_board::{Game, Move, Piece, Position, Variant};
use damka_protocol::wire::{self, Notation};
use damka_words::Result;
use itertools::Itertools;

/// The score of a win on the spot. Each ply until the win takes one off.
pub const WIN: c_int = 32_767;

const SQUARES: usize = 32;

/// The callback through which a library reports its search. The speed is in thousands of nodes a
/// second.
pub type SearchInfo = unsafe extern "system" fn(
    score: c_int,
    depth: c_int,
    speed: c_int,
    line: *const c_char,
    current_move: *const c_char,
);

/// [`SearchInfo`] as text, with an array of lines.
pub type SearchInfoText = unsafe extern "system" fn(
    score: *const c_char,
    depth: *const c_char,
    speed: *const c_char,
    lines: *const *const c_char,
    current_move: *const c_char,
);

/// As `EI_SetupBoard` takes it. It is Hub's string with `.` for an empty square, and with the side
/// to move at the end in lower case.
pub fn position_text(position: &Position) -> String {
    let hub_text = wire::position_text(position);
    let (turn, squares) = hub_text.split_at(1);
    squares.replace('e', ".") + &turn.to_lowercase()
}

/// Reads a [`position_text`]. Any letter that is no piece is an empty square.
pub fn read_position(text: &str) -> Option<Position> {
    let (squares, rest) = text.split_at_checked(SQUARES)?;
    let squares = squares.replace(|letter| Piece::from_letter(letter).is_none(), "e");
    wire::read_position(&format!("{}{squares}", rest.chars().next()?)).ok()
}

/// `c3d4`, or for a capture the start, the captured squares and the end, as in `a5:b4:d2:e1`.
pub fn move_text(variant: Variant, position: &Position, mv: Move) -> String {
    let mut squares = vec![mv.from()];
    squares.extend(position.victims(variant, mv));
    squares.push(mv.to());
    squares.iter().join(if mv.is_capture() { ":" } else { "" })
}

pub fn read_move(game: &Game, text: &str) -> Result<Move> {
    Notation::Algebraic.read_move(game.variant(), game.position(), text)
}
