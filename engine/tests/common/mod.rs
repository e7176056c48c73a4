//! What the engine's tests share.

#![allow(dead_code, reason = "each test file uses only some of this")]

use std::ops::Range;

use damka_board::{Game, Status, Variant};
use damka_engine::Engine;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};

pub(crate) fn engine_with_hash(hash_mb: usize) -> Engine {
    Engine::new(1, hash_mb).unwrap()
}

pub(crate) fn engine_with_threads(threads: usize) -> Engine {
    Engine::new(threads, 1).unwrap()
}

pub(crate) fn russian(fen: &str) -> Game {
    Game::from_fen(Variant::Russian, fen).unwrap()
}

/// Games of random moves that are still in play, in each variant by turns.
pub(crate) fn random_games(count: usize, plies: Range<usize>) -> impl Iterator<Item = Game> {
    let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(3);
    let attempt = move |&variant| {
        let mut game = Game::new(variant);
        for _ in 0..rng.random_range(plies.clone()) {
            game.play(*game.legal_moves().choose(&mut rng)?).unwrap();
        }
        (game.status() == Status::Playing).then_some(game)
    };
    Variant::ALL.iter().cycle().filter_map(attempt).take(count)
}
