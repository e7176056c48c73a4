//! Random start positions.

use damka_board::{Color, Game, Piece, Position, Square, Variant};
use rand::Rng;
use rand::seq::{IndexedRandom, IteratorRandom};

use crate::setups::advance;

/// A relocated man stays this many ranks from its back rank at most: one past the middle.
const FARTHEST_ADVANCE: u8 = 4;

/// The usual start with `relocations` men of each side moved to random squares, and then `plies`
/// random moves. `None` if that leaves no move to play.
pub(crate) fn random_start(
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
    after_random_moves(game, plies, rng)
}

/// `None` if they leave no move to play.
pub(crate) fn after_random_moves(mut game: Game, plies: u32, rng: &mut impl Rng) -> Option<Game> {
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
