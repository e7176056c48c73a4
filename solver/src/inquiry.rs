//! Finds the values of positions and moves, by the rules, the tables or the provers. Those keep
//! their graphs, so one question's proof helps with the next.

use std::cell::Cell;
use std::collections::HashSet;

use damka_board::{Color, Game, Move, Status};
use damka_endgame::{Outcome, RatedMove, Verdict};

use crate::budget::Budget;
use crate::claim::{Aim, Claim};
use crate::contest::{Contest, Finding};
use crate::ground::Ground;
use crate::prover::Prover;
use crate::value::Value;

/// The most provers of one claim.
const MOST_STYLES: usize = 8;

pub(crate) struct Inquiry<'a> {
    pub(crate) ground: &'a Ground<'a>,
    threads: usize,
    provers: Vec<Prover<'a>>,
}

impl<'a> Inquiry<'a> {
    pub(crate) fn new(ground: &'a Ground<'a>, threads: usize) -> Self {
        let mut provers = Vec::new();
        for side in [Color::White, Color::Black] {
            for aim in [Aim::Win, Aim::Hold, Aim::HoldUntilLimit] {
                let styles = if aim == Aim::HoldUntilLimit { 1 } else { threads.min(MOST_STYLES) };
                provers.extend(
                    (0..styles as u64).map(|style| Prover::new(ground, Claim { side, aim }, style)),
                );
            }
        }
        Self { ground, threads, provers }
    }

    /// The first question: the value of the game's position. It gets all the threads.
    pub(crate) fn settle(
        &mut self,
        game: &Game,
        budget: Budget,
        progress: &(dyn Fn(Value) + Sync),
    ) -> Finding {
        if let Some(value) = value_if_over(game) {
            return value.into();
        }
        if let Some(finding) = self.settle_by_tables(game, budget) {
            return finding;
        }
        let contest =
            Contest { game, known: Value::UNKNOWN, budget, threads: self.threads, progress };
        let finding = contest.run(self.provers.iter_mut());
        // One prover of each claim is enough from now on: one that has a proof, if any has.
        self.provers.sort_by_key(|prover| prover.plies_to_win(game).is_none());
        let mut claims = HashSet::new();
        self.provers.retain(|prover| claims.insert(prover.claim));
        finding
    }

    fn settle_by_tables(&self, game: &Game, budget: Budget) -> Option<Finding> {
        let has_searched = Cell::new(false);
        let spend = |nodes| {
            has_searched.set(true);
            budget.spend(nodes)
        };
        // One search of the move limits is short, but the next goes on from what it has cached.
        let advice = loop {
            let advice = self
                .ground
                .with_effort(&spend, |tables, effort| tables.advise_with(game, effort))?;
            if advice.proven || !has_searched.replace(false) || budget.is_spent() {
                break advice;
            }
        };
        let value = value_by_tables(advice.verdict, advice.spoiled, advice.proven);
        let has_line = value != Value::AT_MOST_A_DRAW;
        let line = advice.moves.first().filter(|_| has_line).map(|best| best.mv);
        Some(Finding { line: line.into_iter().collect(), ..value.into() })
    }

    /// The value of `mv` for its side, of which `known` is known, with the play after it. Only the
    /// claims that `is_wanted` accepts are tried.
    pub(crate) fn value_of_move(
        &mut self,
        game: &Game,
        mv: Move,
        known: Value,
        is_wanted: &dyn Fn(Claim) -> bool,
        budget: Budget,
    ) -> Finding {
        let spend = |nodes| budget.spend(nodes);
        let mut next = game.clone();
        next.push(mv);
        if let Some(value) = value_if_over(&next) {
            return (-value).into();
        }
        if let Some(&[rated]) = self.ground.rate_by_tables(game, &[mv], &spend).as_deref() {
            let RatedMove { verdict, spoiled, proven, .. } = rated;
            return known.and(value_by_tables(verdict, spoiled, proven)).into();
        }
        if self.ground.has_distance_for(next.position()) {
            if !mv.is_capture() {
                return known.into();
            }
            let verdict = self.ground.verdict_after_capture(next.position(), &spend);
            return verdict.map_or(known, |verdict| Value::exactly(-verdict.outcome())).into();
        }
        let contest = Contest { game: &next, known: -known, budget, threads: 1, progress: &|_| {} };
        let finding = contest.run(self.provers.iter_mut().filter(|prover| is_wanted(prover.claim)));
        Finding { value: -finding.value, ..finding }
    }

    pub(crate) fn prover_of_win(&mut self, side: Color) -> Option<&mut Prover<'a>> {
        self.provers.iter_mut().find(|prover| prover.claim == Claim { side, aim: Aim::Win })
    }
}

fn value_if_over(game: &Game) -> Option<Value> {
    match game.status() {
        Status::Playing => None,
        Status::Drawn(_) => Some(Value::DRAW),
        Status::Won(side) if side == game.position().turn() => Some(Value::WIN),
        Status::Won(_) => Some(Value::LOSS),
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
