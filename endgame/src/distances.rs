//! Finds how long a win takes under the draw rules.
//!
//! The tables' distance is the least that it can take, and the longest line of its proof is the
//! most. Searches under a deadline raise the one until it meets the other.

use std::cmp::Reverse;

use damka_board::Game;

use crate::advice::{Effort, RatedMove};
use crate::limits::{Fate, LimitSearch, NO_DEADLINE};
use crate::tables::{Tables, ValuedMove};
use crate::value::Value;
use crate::verdict::Verdict;

impl Tables {
    /// Makes the distances of the best of `moves` exact, as far as the effort reaches, and sorts
    /// the moves by them. They are what [`Tables::rate_moves`] has given.
    pub fn settle_distances(&self, game: &Game, moves: &mut [RatedMove], effort: &mut Effort) {
        let Some(by_tables) = self.valued_moves(game.position()) else { return };
        let mut candidates: Vec<(ValuedMove, RatedMove)> = by_tables
            .into_iter()
            .filter_map(|valued| Some((valued, *moves.iter().find(|it| it.mv == valued.mv)?)))
            .collect();
        let mut search = LimitSearch::new(self, game, effort.cache, effort.give_up);
        while let Some(place) = next_to_settle(&candidates, effort.moves) {
            let (valued, rated) = &mut candidates[place];
            let Some(finding) = search.finding_after(*valued, rated.least_plies) else { break };
            if finding.fate == Fate::Spoiled && finding.plies != NO_DEADLINE {
                // The winner makes the last move, so the next distance is two plies on.
                rated.least_plies += 2;
            } else {
                *rated = RatedMove::new(*valued, Some(finding), rated.least_plies);
            }
        }

        for rated in moves.iter_mut() {
            *rated = candidates.iter().find(|(_, it)| it.mv == rated.mv).map_or(*rated, |it| it.1);
        }
        // The moves that draw keep their order.
        moves.sort_by_key(|rated| {
            let place = candidates.iter().position(|(_, it)| it.mv == rated.mv);
            let by_distance = (Reverse(Value::from(rated.verdict).preference()), place);
            (rated.rank(), rated.is_decisive().then_some(by_distance))
        });
    }
}

/// The place of the most promising move whose distance is open, if it may be one of the `count`
/// best.
fn next_to_settle(candidates: &[(ValuedMove, RatedMove)], count: usize) -> Option<usize> {
    let proven_win_plies = |(_, rated): &(_, RatedMove)| match rated.verdict {
        Verdict::Win(plies) if rated.is_forced() => Some(plies),
        _ => None,
    };
    let slowest_win = candidates.iter().filter_map(proven_win_plies).max();
    let is_open = |rated: &RatedMove| match rated.verdict {
        // A win that is not settled matters only as the rival of one that is.
        Verdict::Win(_) if !rated.proven => Some(rated.least_plies) <= slowest_win,
        verdict => rated.is_forced() && Some(rated.least_plies) < verdict.plies(),
    };
    let mut places: Vec<usize> = (0..candidates.len()).collect();
    places.sort_by_key(|&place| Reverse(at_best(&candidates[place].1).preference()));
    places.into_iter().take(count).find(|&place| is_open(&candidates[place].1))
}

fn at_best(rated: &RatedMove) -> Value {
    match rated.verdict {
        _ if rated.spoiled => Value::DRAW,
        Verdict::Win(_) => Verdict::Win(rated.least_plies).into(),
        verdict => verdict.into(),
    }
}
