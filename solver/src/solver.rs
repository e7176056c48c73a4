//! The solver's settings, and the course of one solution.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;

use damka_board::Game;
use damka_endgame::Tables;
use damka_engine::{Network, Signals};
use damka_words::Result;

use crate::budget::{Budget, SolveLimits};
use crate::certificate::{Problem, Sink, conclusion};
use crate::claim::Claim;
use crate::context::Context;
use crate::explain::explain;
use crate::guides::Guides;
use crate::pool::Pool;
use crate::portfolio::{Answer, Portfolio, Question};
use crate::prover::Prover;
use crate::scout::Scout;
use crate::solution::{Solution, SolveProgress};
use crate::table_answers::TableAnswers;
use crate::value::{Value, outcome_if_over};

/// The nodes that an explanation gets after even the quickest proof.
const LEAST_EXPLAINING_NODES: u64 = 600_000;

/// Solves positions. The default has one thread, no tables and the built-in networks.
#[derive(Clone, Default)]
pub struct Solver {
    /// Proofs end in these tables, in games of their variant.
    pub tables: Option<Arc<Tables>>,
    /// It guides the search, and so affects how soon a proof is found, but never its truth.
    pub network: Option<Network>,
    /// They all work on the same proofs.
    pub threads: usize,
}

impl Solver {
    /// Solves the game's current position, with the game's move counts and repetitions.
    pub fn solve(&self, game: &Game, limits: SolveLimits) -> Solution {
        self.solve_with(game, limits, &Signals::default(), &|_| {})
    }

    /// [`Solver::solve`], which another thread can stop through `signals`. Any of its threads may
    /// call `progress`, and they do so very often.
    pub fn solve_with(
        &self,
        game: &Game,
        limits: SolveLimits,
        signals: &Signals,
        progress: &(dyn Fn(SolveProgress) + Sync),
    ) -> Solution {
        self.run(game, limits, signals, progress, None).expect("only a sink can fail").0
    }

    /// [`Solver::solve_with`], which also writes a certificate to `sink` as it goes. That proves the
    /// value that comes with the solution. If that is unknown, the bytes are no certificate.
    ///
    /// It can be less than the solution's, where the tables have answered without a proof.
    pub fn certify(
        &self,
        game: &Game,
        limits: SolveLimits,
        signals: &Signals,
        progress: &(dyn Fn(SolveProgress) + Sync),
        sink: Sink,
    ) -> Result<(Solution, Value)> {
        Problem::in_play(game)?;
        self.run(game, limits, signals, progress, Some(sink))
    }

    pub(crate) fn context(&self, problem: Problem) -> Context<'_> {
        let tables = self.tables.as_ref().filter(|tables| tables.variant() == problem.variant);
        let mut guides = Guides::built_in(problem.variant, tables.map_or(0, |it| it.pieces()));
        guides.evaluation = self.network.clone().unwrap_or(guides.evaluation);
        Context { problem, tables, guides, pool: Pool::new(self.threads) }
    }

    fn run(
        &self,
        game: &Game,
        limits: SolveLimits,
        signals: &Signals,
        progress: &(dyn Fn(SolveProgress) + Sync),
        sink: Option<Sink>,
    ) -> Result<(Solution, Value)> {
        let nodes = AtomicU64::new(0);
        let budget = Budget::start(limits, signals, &nodes);
        let tell = |value| {
            progress(SolveProgress { value, nodes: budget.nodes(), elapsed: budget.elapsed() })
        };
        if let Some(outcome) = outcome_if_over(game.status(), game.position()) {
            tell(Value::exactly(outcome));
            return Ok((Solution::new(game, Value::exactly(outcome)), Value::UNKNOWN));
        }
        let context = &self.context(Problem::of(game));
        let bytes = context.spare_bytes(limits.memory_mb);
        let mut portfolio = Portfolio {
            prover: Prover::new(context, bytes),
            tables: TableAnswers::new(context.tables(), bytes),
            refused_proofs: Vec::new(),
        };
        let by_tables = portfolio.tables.value_of(game, budget);
        let known = by_tables.map_or(Value::UNKNOWN, |(value, _)| value);

        let turn = game.position().turn();
        let possible = Claim::ALL.into_iter().filter(|claim| known.allows(claim.value_for(turn)));
        let scout = by_tables.is_none().then(|| Scout::new(bytes));
        let question =
            Question { scout, progress: &tell, ..Question::new(game, Value::UNKNOWN, possible) };
        let answer = match sink {
            Some(sink) => {
                sink(&context.problem.to_bytes())?;
                let answer = portfolio.settle(question, budget, sink)?;
                sink(&conclusion(&answer.claims))?;
                answer
            }
            None if by_tables.is_some() => Answer::default(),
            None => portfolio.answer(question, budget),
        };
        let mut solution = Solution::new(game, known.and(answer.value));
        tell(solution.value);
        solution.ran_out_of_memory =
            portfolio.prover.has_collected && solution.value.outcome().is_none();

        let as_many_again = budget.part(budget.nodes().max(LEAST_EXPLAINING_NODES));
        let for_explaining = if limits.thorough { budget } else { as_many_again };
        let holding_move = by_tables.and_then(|(_, best)| best);
        explain(&mut solution, &mut portfolio, game, holding_move, &answer.claims, for_explaining);
        let Portfolio { refused_proofs, .. } = portfolio;
        let solution = Solution {
            refused_proofs,
            nodes: budget.nodes(),
            elapsed: budget.elapsed(),
            ..solution
        };
        Ok((solution, answer.value))
    }
}
