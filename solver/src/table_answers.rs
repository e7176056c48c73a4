//! What the endgame tables say under the move limits, of a position that they hold with distances.

use std::cell::Cell;

use damka_board::{Game, Move};
use damka_endgame::{Effort, LimitCache, Outcome, RatedMove, Tables, Verdict};

use crate::budget::{Budget, Spend};
use crate::value::Value;

/// The cache's share of the memory.
const CACHE_ONE_IN: usize = 16;
/// Reading the distances of a position's moves takes as long as so many nodes.
const NODES_PER_POSITION: u64 = 20;

pub(crate) struct TableAnswers<'a> {
    tables: Option<&'a Tables>,
    cache: LimitCache,
}

impl<'a> TableAnswers<'a> {
    pub(crate) fn new(tables: Option<&'a Tables>, bytes: usize) -> Self {
        Self { tables, cache: LimitCache::within(bytes / CACHE_ONE_IN) }
    }

    /// Whether they should have the game's position.
    pub(crate) fn hold(&self, game: &Game) -> bool {
        self.tables.is_some_and(|it| game.position().piece_count() <= it.pieces_with_distances())
    }

    /// With the best move, unless that may lose and may not.
    pub(crate) fn value_of(
        &mut self,
        game: &Game,
        budget: Budget,
    ) -> Option<(Value, Option<Move>)> {
        let has_searched = Cell::new(false);
        let spend = |nodes| {
            has_searched.set(true);
            budget.spend(nodes)
        };
        // One search of the move limits is short, but the next goes on from what it has cached.
        loop {
            let advice =
                self.with_effort(&spend, |tables, effort| tables.advise_with(game, effort))?;
            if advice.proven || !has_searched.replace(false) || budget.is_spent() {
                let value = value_under_limits(advice.verdict, advice.spoiled, advice.proven);
                let best = advice.moves.first().filter(|_| value != Value::AT_MOST_A_DRAW);
                return Some((value, best.map(|best| best.mv)));
            }
        }
    }

    /// For the side that plays it, if they hold the position after it.
    pub(crate) fn value_of_move(&mut self, game: &Game, mv: Move, budget: Budget) -> Option<Value> {
        let spend = &|nodes| budget.spend(nodes);
        if self.hold(game) {
            let rated = *self.rate(game, &[mv], spend)?.first()?;
            return Some(value_under_limits(rated.verdict, rated.spoiled, rated.proven));
        }
        let next = game.position().after(mv);
        let verdict =
            self.with_effort(spend, |tables, effort| tables.verdict_after_capture(&next, effort))?;
        Some(Value::exactly(-verdict.outcome()))
    }

    /// The next move of a line that is known to be won. The budget is for finding the best one.
    pub(crate) fn best_move(&mut self, game: &Game, budget: Budget) -> Option<Move> {
        let tables = self.tables?;
        let mut moves = game.legal_moves();
        moves.retain(|&mv| tables.outcome(&game.position().after(mv)) != Some(Outcome::Draw));
        let mut rated = self.rate(game, &moves, &|_| true)?;
        self.with_effort(&|nodes| budget.spend(nodes), |tables, effort| {
            tables.settle_distances(game, &mut rated, effort);
            Some(rated.first()?.mv)
        })
    }

    fn rate(&mut self, game: &Game, moves: &[Move], spend: Spend) -> Option<Vec<RatedMove>> {
        self.tables?.outcome(game.position())?;
        spend(NODES_PER_POSITION);
        self.with_effort(spend, |tables, effort| tables.rate_moves(game, moves, effort))
    }

    fn with_effort<T>(
        &mut self,
        spend: Spend,
        ask: impl FnOnce(&Tables, &mut Effort) -> Option<T>,
    ) -> Option<T> {
        let give_up = &|| !spend(NODES_PER_POSITION);
        ask(self.tables?, &mut Effort { moves: 1, cache: &mut self.cache, give_up })
    }
}

/// A win that is not settled under the move limits may be a draw.
fn value_under_limits(verdict: Verdict, spoiled: bool, proven: bool) -> Value {
    match verdict.outcome() {
        _ if spoiled => Value::DRAW,
        Outcome::Win if !proven => Value::AT_LEAST_A_DRAW,
        Outcome::Loss if !proven => Value::AT_MOST_A_DRAW,
        outcome => Value::exactly(outcome),
    }
}
