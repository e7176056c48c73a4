//! Random openings, and random set-ups that no game need ever have had.

use std::iter::repeat_n;

use damka_board::{Color, Game, Piece, Position, Square, Variant};
use rand::seq::{IndexedRandom, IteratorRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// A relocated man stays this many ranks from its back rank at most: one past the middle.
const FARTHEST_ADVANCE: u8 = 4;
const LAST_RANK: u8 = 7;

/// With a stream of its own, a piece of work comes out the same whichever thread or run does it.
pub(crate) fn stream(seed: u64, number: u64) -> ChaCha8Rng {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    rng.set_stream(number);
    rng
}

/// The usual start with `relocations` men of each side moved to random squares, and then `plies`
/// random moves. `None` if that leaves no move to play.
pub(crate) fn opening(
    variant: Variant,
    relocations: u32,
    plies: u32,
    rng: &mut impl Rng,
) -> Option<Game> {
    let start = Position::start(variant);
    let mut pieces: Vec<(Square, Piece)> = start.pieces().collect();
    for _ in 0..relocations {
        for side in [Color::Black, Color::White] {
            relocate_man(&mut pieces, side, rng)?;
        }
    }
    let game = Game::from_position(variant, Position::new(start.turn(), pieces).ok()?);
    after_moves(game, plies, rng)
}

/// `None` if they leave no move to play.
pub(crate) fn after_moves(mut game: Game, plies: u32, rng: &mut impl Rng) -> Option<Game> {
    for _ in 0..plies {
        game.push(*game.legal_moves().choose(rng)?);
    }
    if game.legal_moves().is_empty() { None } else { Some(game) }
}

/// Moves a random man of `side` to a random empty square. `None` if there is no such square.
fn relocate_man(pieces: &mut [(Square, Piece)], side: Color, rng: &mut impl Rng) -> Option<()> {
    let is_empty = |square: Square| pieces.iter().all(|&(taken, _)| taken != square);
    let target = Square::all()
        .filter(|&square| advance(side, square) <= FARTHEST_ADVANCE && is_empty(square))
        .choose(rng)?;
    let mut men: Vec<_> = pieces.iter_mut().filter(|(_, piece)| piece.color == side).collect();
    let (square, _) = men.swap_remove(rng.random_range(0..men.len()));
    *square = target;
    Some(())
}

/// A set-up in which White is to move, and has a move but no capture. `pieces` are White's and
/// Black's. One that lands on its crowning rank is always a king.
pub(crate) fn quiet_setup(
    variant: Variant,
    pieces: [usize; 2],
    king_chance: f64,
    rng: &mut impl Rng,
) -> Position {
    let [white, black] = pieces;
    loop {
        let mut squares: Vec<Square> = Square::all().collect();
        let (squares, _) = squares.partial_shuffle(rng, white + black);
        let colors = repeat_n(Color::White, white).chain(repeat_n(Color::Black, black));
        let pieces = squares.iter().zip(colors).map(|(&square, color)| {
            let king = advance(color, square) == LAST_RANK || rng.random_bool(king_chance);
            (square, Piece { color, king })
        });
        let position = Position::new(Color::White, pieces).expect("no man is due a crown");
        if position.legal_moves(variant).first().is_some_and(|mv| !mv.is_capture()) {
            return position;
        }
    }
}

/// The number of ranks from the back rank of `side` to `square`.
fn advance(side: Color, square: Square) -> u8 {
    match side {
        Color::White => square.rank(),
        Color::Black => LAST_RANK - square.rank(),
    }
}
