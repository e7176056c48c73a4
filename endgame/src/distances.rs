//! Finds how long a win takes under the draw rules.
//!
//! The tables' distance is the least that it can take, and the longest line of its proof is the
//! most. Searches under a deadline raise the one until it meets the other.

use std::cmp::Reverse;

use damka_board::Game;

use crate::advice::RatedMove;
use crate::limits::{Effort, LimitSearch, ProofNode};
use crate::tables::{Tables, ValuedMove};
use crate::value::Value;
use crate::verdict::Verdict;

impl Tables {
    /// Makes the distances of the best of `moves` exact, as far as the effort reaches, and sorts
    /// the moves by them. They are what [`Tables::rate_moves`] has given.
    pub fn settle_distances(&self, game: &Game, moves: &mut [RatedMove], effort: &mut Effort) {
        let wanted = effort.moves;
        let mut search = LimitSearch::new(self, game, effort);
        while let Some(rated) = next_to_settle(moves, wanted) {
            let valued = ValuedMove { mv: rated.mv, value: rated.unlimited };
            let Some(bound) = search.solve_root_move(valued, rated.least_plies) else { break };
            if bound.is_proof || bound.plies == ProofNode::NO_DEADLINE {
                rated.settle(bound);
            } else {
                // The winner makes the last move, so the next distance is two plies on.
                rated.least_plies += 2;
            }
        }
        moves.sort_by_key(|rated| {
            let by_distance = Reverse(Value::from(rated.verdict).preference());
            (rated.rank(), rated.is_decisive().then_some(by_distance), rated.place)
        });
    }
}

/// The most promising move whose distance is open, if it may be one of the `count` best.
fn next_to_settle(moves: &mut [RatedMove], count: usize) -> Option<&mut RatedMove> {
    let wins = moves.iter().filter(|rated| rated.is_forced() && !rated.unlimited.is_loss());
    let slowest_win = wins.filter_map(|rated| rated.verdict.plies()).max();
    moves.sort_by_key(|rated| (Reverse(at_best(rated).preference()), rated.place));
    moves.iter_mut().take(count).find(|rated| match rated.verdict {
        // A win that is not settled matters only as the rival of one that is.
        Verdict::Win(_) if !rated.proven => Some(rated.least_plies) <= slowest_win,
        verdict => rated.is_forced() && Some(rated.least_plies) < verdict.plies(),
    })
}

fn at_best(rated: &RatedMove) -> Value {
    match rated.verdict {
        _ if rated.spoiled => Value::DRAW,
        Verdict::Win(_) => Verdict::Win(rated.least_plies).into(),
        verdict => verdict.into(),
    }
}
