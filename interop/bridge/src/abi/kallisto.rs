//! Kallisto's positions, moves and callbacks.

use std::ffi::{c_char, c_int};

use damka_board::{Game, Move, Piece, Position, Square, Variant};
use damka_protocol::{Notation, ParseError};

/// The score of a win on the spot. Each ply until the win takes one off.
pub const WIN: c_int = 32_767;

const EMPTY_SQUARE: char = '.';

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

/// As `EI_SetupBoard` takes it: a letter for each square, and then `w` or `b` for the side to move.
pub fn position_text(position: &Position) -> String {
    let mut text = String::new();
    for square in Square::all() {
        text.push(position.piece_at(square).map_or(EMPTY_SQUARE, Piece::letter));
    }
    text.push(Piece { color: position.turn(), king: false }.letter());
    text
}

pub fn read_position(text: &str) -> Option<Position> {
    let mut letters = text.chars();
    let mut pieces = Vec::new();
    for square in Square::all() {
        if let Some(piece) = Piece::from_letter(letters.next()?) {
            pieces.push((square, piece));
        }
    }
    let turn = Piece::from_letter(letters.next()?)?.color;
    Position::new(turn, pieces).ok()
}

/// `c3d4`, or for a capture the start, the captured squares and the end, as in `a5:b4:d2:e1`.
pub fn move_text(variant: Variant, position: &Position, mv: Move) -> String {
    let mut squares = vec![mv.from()];
    squares.extend(position.victims(variant, mv));
    squares.push(mv.to());
    let names: Vec<String> = squares.iter().map(Square::to_string).collect();
    names.join(if mv.is_capture() { ":" } else { "" })
}

/// The legal move that `text` names in the game's current position.
pub fn read_move(game: &Game, text: &str) -> Result<Move, ParseError> {
    Notation::Algebraic.read_move(game.variant(), game.position(), text)
}
