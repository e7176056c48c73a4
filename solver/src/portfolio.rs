//! Finds the values of positions and moves, by the rules, the tables or a portfolio of provers.
//! Those keep their graphs, so one question's proof helps with the next.

use std::cell::Cell;
use std::collections::HashSet;
use std::sync::Mutex;

use damka_board::{Color, Game, Move};
use damka_endgame::{Outcome, Verdict};

use crate::budget::Budget;
use crate::claim::{Aim, Claim};
use crate::context::Context;
use crate::prover::Prover;
use crate::scheduler::{Proved, Scheduler};
use crate::value::{Value, outcome_if_over};

const MOST_PROVERS_OF_A_CLAIM: usize = 8;

pub(crate) struct Portfolio<'a> {
    pub(crate) context: &'a Context<'a>,
    pub(crate) provers: Vec<Prover<'a>>,
}

impl Portfolio<'_> {
    /// The first question: the value of the game's position. It gets all the threads.
    pub(crate) fn solve(
        &mut self,
        game: &Game,
        threads: usize,
        budget: Budget,
        progress: &(dyn Fn(Value) + Sync),
    ) -> Proved {
        if let Some(outcome) = outcome_if_over(game.status(), game.position()) {
            return (Value::exactly(outcome), Vec::new());
        }
        let seeds = threads.clamp(1, MOST_PROVERS_OF_A_CLAIM) as u64;
        for side in [Color::White, Color::Black] {
            for (aim, seeds) in [(Aim::Win, seeds), (Aim::Hold, seeds), (Aim::HoldUntilLimit, 1)] {
                let prover = |seed| Prover::new(self.context, Claim { side, aim }, seed);
                self.provers.extend((0..seeds).map(prover));
            }
        }
        if let Some(proved) = self.solve_by_tables(game, budget) {
            return proved;
        }
        let proved = Mutex::new((Value::UNKNOWN, Vec::new()));
        let scheduler = Scheduler { game, proved, budget, progress };
        let proved = scheduler.run(self.provers.iter_mut(), threads);
        // One prover of each claim is enough from now on: one that has a proof, if any has.
        self.provers.sort_by_key(|prover| prover.plies_to_win(game).is_none());
        let mut claims = HashSet::new();
        self.provers.retain(|prover| claims.insert(prover.claim));
        proved
    }

    fn solve_by_tables(&self, game: &Game, budget: Budget) -> Option<Proved> {
        let has_searched = Cell::new(false);
        let spend = |nodes| {
            has_searched.set(true);
            budget.spend(nodes)
        };
        // One search of the move limits is short, but the next goes on from what it has cached.
        loop {
            let advice = self
                .context
                .with_effort(&spend, |tables, effort| tables.advise_with(game, effort))?;
            if advice.proven || !has_searched.replace(false) || budget.is_spent() {
                let value = value_by_tables(advice.verdict, advice.spoiled, advice.proven);
                let best = advice.moves.first().filter(|_| value != Value::AT_MOST_A_DRAW);
                return Some((value, Vec::from_iter(best.map(|best| best.mv))));
            }
        }
    }

    /// The value of `mv` for its side, of which `known` is known, with the play after it. Only the
    /// claims that `is_wanted` accepts are tried.
    pub(crate) fn solve_move(
        &mut self,
        game: &Game,
        mv: Move,
        known: Value,
        is_wanted: impl Fn(Claim) -> bool,
        budget: Budget,
    ) -> Proved {
        let spend = |nodes| budget.spend(nodes);
        let next = &game.after(mv);
        let value = if let Some(outcome) = outcome_if_over(next.status(), next.position()) {
            Value::exactly(-outcome)
        } else if let Some([rated]) = self.context.rate(game, &[mv], &spend).as_deref() {
            known.and(value_by_tables(rated.verdict, rated.spoiled, rated.proven))
        } else if !self.context.has_distance_for(next.position()) {
            let proved = Mutex::new((-known, Vec::new()));
            let scheduler = Scheduler { game: next, proved, budget, progress: &|_| {} };
            let wanted = self.provers.iter_mut().filter(|prover| is_wanted(prover.claim));
            let (value, line) = scheduler.run(wanted, 1);
            return (-value, line);
        } else if mv.is_capture()
            && let Some(verdict) = self.context.limited_verdict(next.position(), &spend)
        {
            Value::exactly(-verdict.outcome())
        } else {
            known
        };
        (value, Vec::new())
    }
}

/// A win that is not settled under the move limits may be a draw.
fn value_by_tables(verdict: Verdict, spoiled: bool, proven: bool) -> Value {
    match verdict.outcome() {
        _ if spoiled => Value::DRAW,
        Outcome::Win if !proven => Value::AT_LEAST_A_DRAW,
        Outcome::Loss if !proven => Value::AT_MOST_A_DRAW,
        outcome => Value::exactly(outcome),
    }
}
