//! The claims that training starts from: likely ones, in positions of quick games with some random moves.

use damka_board::{Color, Position, Status};
use damka_player::{Game, Limits, Player};
use damka_solver::raw::{Aim, Claim};
use damka_words::Result;
use rand::Rng;
use rand::seq::IndexedRandom;

use crate::players::{about_nodes, best_line};
use crate::random::{opening, quiet_setup};

const MOVE_NODES: u64 = 100;
const JUDGING_NODES: u64 = 1000;
const OPENING_PLIES: std::ops::Range<u32> = 1..6;
const RANDOM_MOVE_CHANCE: f64 = 0.04;
/// Once a game has few enough pieces, each quiet position is taken by this chance.
const TAKING_CHANCE: f64 = 0.4;
/// Positions with fewer pieces beyond the tables' come up in the proofs of larger ones. Those in the
/// tables do not, and get a small share of the starts.
const USUAL_LEAST_EXCESS: u32 = 5;
const SMALL_CHANCE: f64 = 0.08;
/// Scattered pieces, as compositions have them.
const SETUP_CHANCE: f64 = 0.05;
const SETUP_KING_CHANCE: f64 = 0.1;
/// In hundredths of a man, for the claimant.
const LEAST_WINNING_SCORE: i32 = 50;
const LEAST_HOLDING_SCORE: i32 = -40;
/// A side that is far ahead holds easily, and such positions abound in any proof.
const EASY_SCORE: i32 = 100;
const EASY_CHANCE: f64 = 0.2;

pub(super) fn start(
    player: &mut Player,
    aim: Aim,
    table_pieces: u32,
    most_pieces: u32,
    rng: &mut impl Rng,
) -> Result<(Claim, Position)> {
    let variant = player.options().variant;
    let is_small = rng.random_bool(SMALL_CHANCE);
    let (least, most) =
        if is_small { (3, table_pieces) } else { (table_pieces + USUAL_LEAST_EXCESS, most_pieces) };
    let sizes = least.min(most_pieces)..=most.min(most_pieces);
    loop {
        let pieces = rng.random_range(sizes.clone());
        let position = if rng.random_bool(SETUP_CHANCE) {
            let sides = [pieces / 2, pieces.div_ceil(2)].map(|count| count as usize);
            quiet_setup(variant, sides, SETUP_KING_CHANCE, rng)
        } else if let Some(position) = position_of_game(player, pieces, rng)? {
            position
        } else {
            continue;
        };
        let game = Game::from_position(variant, position);
        let score = best_line(player, &game, Limits::nodes(JUDGING_NODES))?.score.hundredths();
        let side = if rng.random() { Color::White } else { Color::Black };
        let score = if side == position.turn() { score } else { -score };
        let is_wanted = match aim {
            Aim::Win => score >= LEAST_WINNING_SCORE,
            _ => {
                score >= LEAST_HOLDING_SCORE && (score < EASY_SCORE || rng.random_bool(EASY_CHANCE))
            }
        };
        if is_wanted {
            return Ok((Claim { side, aim }, position));
        }
    }
}

/// A quiet position with so many pieces, if the game has one.
fn position_of_game(
    player: &mut Player,
    pieces: u32,
    rng: &mut impl Rng,
) -> Result<Option<Position>> {
    let Some(mut game) = opening(player.options().variant, 0, rng.random_range(OPENING_PLIES), rng)
    else {
        return Ok(None);
    };
    while game.status() == Status::Playing && game.position().piece_count() >= pieces {
        let moves = game.legal_moves();
        if game.position().piece_count() == pieces
            && !moves[0].is_capture()
            && rng.random_bool(TAKING_CHANCE)
        {
            return Ok(Some(*game.position()));
        }
        let mv = match moves.choose(rng).filter(|_| rng.random_bool(RANDOM_MOVE_CHANCE)) {
            Some(&mv) => mv,
            None => best_line(player, &game, about_nodes(MOVE_NODES))?.pv[0],
        };
        game.push(mv);
    }
    Ok(None)
}
