//! Finds the values of positions and moves, by the rules, the tables or proofs of rival claims. The
//! prover keeps its graph, so one question's proof helps with the next.

use damka_board::{Game, Move, Position};
use damka_endgame::ProofNode;
use damka_words::{Code, Phrase, Result};

use crate::budget::Budget;
use crate::certificate::Sink;
use crate::claim::{Aim, Claim};
use crate::graph::Standing;
use crate::prover::{Prover, Task};
use crate::scheduler::{Attempt, race};
use crate::scout::Scout;
use crate::state::State;
use crate::table_answers::TableAnswers;
use crate::value::{Value, outcome_if_over};

pub(crate) struct Portfolio<'a> {
    pub(crate) prover: Prover<'a>,
    pub(crate) tables: TableAnswers<'a>,
    pub(crate) refused_proofs: Vec<Phrase>,
}

/// A position whose value is wanted.
pub(crate) struct Question<'a> {
    /// It must be in play.
    pub(crate) game: &'a Game,
    /// What is known beforehand.
    pub(crate) known: Value,
    /// Only these are tried.
    pub(crate) claims: Vec<Claim>,
    pub(crate) scout: Option<Scout>,
    /// It hears very often of what is known.
    pub(crate) progress: &'a (dyn Fn(Value) + Sync),
}

impl<'a> Question<'a> {
    pub(crate) fn new(
        game: &'a Game,
        known: Value,
        claims: impl IntoIterator<Item = Claim>,
    ) -> Self {
        Self { game, known, claims: claims.into_iter().collect(), scout: None, progress: &|_| {} }
    }
}

/// What is known for the side to move, and the claims that have been proved and checked for it.
#[derive(Default)]
pub(crate) struct Answer {
    pub(crate) value: Value,
    pub(crate) claims: Vec<Claim>,
}

impl Portfolio<'_> {
    /// Its only errors are those of `sink`, which gets the parts of the proofs.
    pub(crate) fn settle(
        &mut self,
        mut question: Question,
        budget: Budget,
        sink: Sink,
    ) -> Result<Answer> {
        let Question { game, progress, .. } = question;
        let claimed = |claim: Claim| claim.value_for(game.position().turn());
        let mut answer = Answer { value: question.known, claims: Vec::new() };
        let mut attempts = Vec::from_iter(
            question.claims.iter().map(|&claim| Attempt::new(Task::new(claim, claim.root(game)))),
        );
        loop {
            attempts.retain(|it| {
                it.standing != Standing::Disproved
                    && answer.value.is_narrowed_by(claimed(it.task.claim))
            });
            if let Some(index) = attempts.iter().position(|attempt| !attempt.standing.is_open()) {
                let claim = attempts.remove(index).task.claim;
                if self.check(claim, &claim.root(game), &game.repeated_positions(), budget, sink)? {
                    answer.value = answer.value.and(claimed(claim));
                    answer.claims.push(claim);
                    progress(answer.value);
                }
            } else if attempts.is_empty()
                || budget.is_spent()
                || !self.make_room(&attempts, budget, sink)?
            {
                return Ok(answer);
            } else if let Some(scout) =
                question.scout.as_mut().filter(|it| it.due() <= budget.nodes())
            {
                if let Some(sighting) = scout.search(game, &mut self.prover, budget) {
                    attempts.retain(|it| it.task.root.deadline == ProofNode::NO_DEADLINE);
                    attempts.extend(sighting.win.map(Attempt::new));
                    attempts.iter_mut().for_each(|it| it.promise = Some(sighting.promise(it.task)));
                }
            } else {
                let due = question.scout.as_ref().map_or(u64::MAX, Scout::due);
                let until_due = budget.part(due - budget.nodes());
                race(&mut self.prover, &mut attempts, until_due, &|| progress(answer.value));
            }
        }
    }

    /// Gives whether the work can go on.
    fn make_room(&mut self, attempts: &[Attempt], budget: Budget, sink: Sink) -> Result<bool> {
        let roots = Vec::from_iter(attempts.iter().map(Attempt::root));
        let made = self.prover.make_room(&roots, sink, &|nodes| budget.spend(nodes));
        self.has_passed(made)
    }

    /// Has the proof of `claim` walked, and gives whether it counts.
    fn check(
        &mut self,
        claim: Claim,
        root: &ProofNode,
        repeated: &[Position],
        budget: Budget,
        sink: Sink,
    ) -> Result<bool> {
        // The prover knows the repetitions of the problem, but not those that a line has added.
        let has_added =
            repeated.iter().any(|it| !self.prover.context.problem.repeated.contains(it));
        let may_be_spoiled = has_added && claim.aim == Aim::Win;
        if self.prover.is_lemma(claim, root) {
            return Ok(!may_be_spoiled);
        }
        match self
            .prover
            .certify(claim, vec![State::of(root)], repeated, &|nodes| budget.spend(nodes))
        {
            Err(_) if may_be_spoiled => Ok(false),
            checked => self.has_passed(checked.and_then(|part| sink(&part.to_bytes()))),
        }
    }

    fn has_passed(&mut self, check: Result<()>) -> Result<bool> {
        match check {
            Ok(()) => return Ok(true),
            Err(cause) if cause.code() == Code::Interrupted => {}
            Err(cause) if cause.code() == Code::RefusedProof => {
                self.refused_proofs.push(cause.cause().clone())
            }
            Err(cause) => return Err(cause),
        }
        Ok(false)
    }

    /// [`Portfolio::settle`] with no certificate.
    pub(crate) fn answer(&mut self, question: Question, budget: Budget) -> Answer {
        self.settle(question, budget, &mut |_| Ok(())).expect("its sink cannot fail")
    }

    /// Gives whether the graph has its proof, which has yet to be checked.
    pub(crate) fn prove(&mut self, task: Task, budget: Budget) -> bool {
        let attempts = &mut [Attempt::new(task)];
        while attempts[0].standing.is_open()
            && !budget.is_spent()
            && self.make_room(attempts, budget, &mut |_| Ok(())) == Ok(true)
        {
            race(&mut self.prover, attempts, budget, &|| {});
        }
        attempts[0].standing.plies().is_some()
    }

    /// Whether the graph still has a proof, which passes its check.
    pub(crate) fn is_sound(&mut self, claim: Claim, root: &ProofNode, budget: Budget) -> bool {
        self.prover.proved_plies(claim, root).is_some()
            && self
                .check(claim, root, &self.prover.context.problem.repeated, budget, &mut |_| Ok(()))
                == Ok(true)
    }

    /// The value of `mv` for its side, of which `known` is known. Only the claims that `is_wanted`
    /// accepts are tried.
    pub(crate) fn solve_move(
        &mut self,
        game: &Game,
        mv: Move,
        known: Value,
        is_wanted: impl Fn(&Claim) -> bool,
        budget: Budget,
    ) -> Value {
        let next = &game.after(mv);
        if let Some(outcome) = outcome_if_over(next.status(), next.position()) {
            Value::exactly(-outcome)
        } else if let Some(value) = self.tables.value_of_move(game, mv, budget) {
            known.and(value)
        } else {
            -self
                .answer(
                    Question::new(next, -known, Claim::ALL.into_iter().filter(is_wanted)),
                    budget,
                )
                .value
        }
    }
}
