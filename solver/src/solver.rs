//! The solver's settings, and the course of one solution.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use damka_board::{Game, Status};
use damka_endgame::Tables;
use damka_engine::{Network, Signals};

use crate::budget::{Budget, SolveLimits};
use crate::context::{Context, lock};
use crate::explain::explain;
use crate::portfolio::Portfolio;
use crate::solution::{Solution, SolveProgress};

/// The nodes that an explanation gets after even the quickest proof.
const LEAST_EXPLAINING_NODES: u64 = 600_000;

/// Solves positions. The default has one thread, no tables and the built-in networks.
#[derive(Clone, Default)]
pub struct Solver {
    /// Proofs end in these tables, in games of their variant.
    pub tables: Option<Arc<Tables>>,
    /// It guides the search, and so affects how soon a proof is found, but never its truth.
    pub network: Option<Network>,
    /// Each thread works on a claim, or on another way to prove one.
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
        let nodes = AtomicU64::new(0);
        let budget = Budget::start(limits, signals, &nodes);
        let network = self.network.as_ref().unwrap_or_else(|| Network::built_in(game.variant()));
        let bytes = limits.memory_mb.saturating_mul(1 << 20);
        let context = &Context::new(game, self.tables.as_deref(), network, bytes);
        let tell = |value| {
            progress(SolveProgress { value, nodes: budget.nodes(), elapsed: budget.elapsed() });
        };
        let mut portfolio = Portfolio { context, provers: Vec::new() };
        let (value, line) = portfolio.solve(game, self.threads, budget, &tell);
        tell(value);

        let mut solution = Solution {
            variant: game.variant(),
            position: *game.position(),
            value,
            line: Vec::new(),
            is_line_cut_short: false,
            moves: Vec::new(),
            ran_out_of_memory: context.ran_out_of_memory.load(Relaxed) && value.outcome().is_none(),
            refused_proofs: Vec::new(),
            nodes: 0,
            elapsed: budget.elapsed(),
        };
        if game.status() == Status::Playing {
            let as_many_again = budget.part(budget.nodes().max(LEAST_EXPLAINING_NODES));
            let budget = if limits.thorough { budget } else { as_many_again };
            explain(&mut solution, &mut portfolio, game, line, budget);
        }
        let refused_proofs = lock(&context.refused_proofs).clone();
        Solution { refused_proofs, nodes: budget.nodes(), elapsed: budget.elapsed(), ..solution }
    }
}
