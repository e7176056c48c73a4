//! Games, limits and tables for the solver's tests.

use std::sync::Arc;

use damka_board::{Color, Game, Piece, Position, Square, Status, Variant};
use damka_endgame::Tables;
use damka_solver::{SolveLimits, Solver};
use rand::Rng;
use rand::seq::SliceRandom;
use tempfile::TempDir;

pub(crate) fn russian(fen: &str, moves: &str) -> Game {
    let mut game = Game::from_fen(Variant::Russian, fen).unwrap();
    game.play_text(moves).unwrap();
    game
}

pub(crate) fn nodes(nodes: u64) -> SolveLimits {
    SolveLimits { nodes: Some(nodes), time: std::time::Duration::MAX, ..SolveLimits::default() }
}

pub(crate) fn built(variant: Variant, pieces: u32) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    damka_endgame::build(folder.path(), variant, pieces, &|_| {}).unwrap();
    folder
}

pub(crate) fn with_tables(folder: &TempDir, variant: Variant, pieces: u32) -> Solver {
    let tables = Some(Arc::new(Tables::open_up_to(folder.path(), variant, pieces)));
    Solver { tables, ..Solver::default() }
}

/// White is to move, and the game is in play.
pub(crate) fn random_game(variant: Variant, pieces: usize, rng: &mut impl Rng) -> Game {
    loop {
        let mut squares: Vec<Square> = Square::all().collect();
        squares.shuffle(rng);
        let white = rng.random_range(1..pieces);
        let colors =
            (0..pieces).map(|index| if index < white { Color::White } else { Color::Black });
        let pieces = colors.map(|color| Piece { color, king: rng.random_bool(0.3) });
        let position = Position::new(Color::White, squares.into_iter().zip(pieces));
        let game = position.map(|position| Game::from_position(variant, position));
        if let Some(game) = game.ok().filter(|game| game.status() == Status::Playing) {
            return game;
        }
    }
}
