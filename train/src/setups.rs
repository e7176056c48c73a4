//! Random set-ups: pieces scattered over the board, as no game need ever have had them.

use std::iter::repeat_n;

use damka_board::{Color, Piece, Position, Square, Variant};
use rand::Rng;
use rand::seq::SliceRandom;

/// What to put on the board.
#[derive(Clone, Copy)]
pub(crate) struct Material {
    pub(crate) white_pieces: usize,
    pub(crate) black_pieces: usize,
    /// The chance that a piece is a king. One that lands on its crowning rank always is.
    pub(crate) king_chance: f64,
}

/// A set-up in which White is to move, and has a move but no capture.
pub(crate) fn quiet_setup(variant: Variant, material: Material, rng: &mut impl Rng) -> Position {
    loop {
        let position = random_setup(material, rng);
        if position.legal_moves(variant).first().is_some_and(|mv| !mv.is_capture()) {
            return position;
        }
    }
}

fn random_setup(material: Material, rng: &mut impl Rng) -> Position {
    let mut squares: Vec<Square> = Square::all().collect();
    let (squares, _) = squares.partial_shuffle(rng, material.white_pieces + material.black_pieces);
    let colors = repeat_n(Color::White, material.white_pieces)
        .chain(repeat_n(Color::Black, material.black_pieces));
    let pieces = squares.iter().zip(colors).map(|(&square, color)| {
        let king = advance(color, square) == LAST_RANK || rng.random_bool(material.king_chance);
        (square, Piece { color, king })
    });
    Position::new(Color::White, pieces).expect("the squares differ, and no man is due a crown")
}

const LAST_RANK: u8 = 7;

/// The number of ranks from the back rank of `side` to `square`.
pub(crate) fn advance(side: Color, square: Square) -> u8 {
    match side {
        Color::White => square.rank(),
        Color::Black => LAST_RANK - square.rank(),
    }
}
