//! The solver's settings, and the course of one solution.

use std::sync::Arc;

use damka_board::Game;
use damka_endgame::Tables;
use damka_engine::{Network, Signals};

use crate::budget::Meter;
use crate::explain::explain;
use crate::ground::Ground;
use crate::inquiry::Inquiry;
use crate::limits::SolveLimits;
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
    /// Proofs end in these tables, in games of their variant.
    #[must_use]
    pub fn with_tables(self, tables: impl Into<Option<Arc<Tables>>>) -> Self {
        Self { tables: tables.into(), ..self }
    }

    /// This network guides the search. It affects how soon a proof is found, never its truth.
    #[must_use]
    pub fn with_network(self, network: impl Into<Option<Network>>) -> Self {
        Self { network: network.into(), ..self }
    }

    /// Each thread works on a claim, or on another way to prove one.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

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
        let meter = Meter::start(limits, signals);
        let network = self.network.as_ref().unwrap_or_else(|| Network::built_in(game.variant()));
        let bytes = limits.memory_mb.saturating_mul(1 << 20);
        let ground = Ground::new(game, self.tables.as_deref(), network, bytes);
        let tell = |value| {
            progress(SolveProgress { value, nodes: meter.nodes(), elapsed: meter.elapsed() });
        };
        let mut inquiry = Inquiry::new(&ground, self.threads.max(1));
        let finding = inquiry.settle(game, meter.budget(u64::MAX), &tell);
        tell(finding.value);

        let nodes =
            if limits.thorough { u64::MAX } else { meter.nodes().max(LEAST_EXPLAINING_NODES) };
        let explanation = explain(&mut inquiry, game, &finding, meter.budget(nodes));
        Solution {
            variant: game.variant(),
            position: *game.position(),
            value: finding.value,
            line: explanation.line,
            is_line_cut_short: explanation.is_line_cut_short,
            moves: explanation.moves,
            ran_out_of_memory: finding.ran_out_of_memory && finding.value.outcome().is_none(),
            refused_proofs: ground.take_refused_proofs(),
            nodes: meter.nodes(),
            elapsed: meter.elapsed(),
        }
    }
}
