//! Has the engine's search look at a node before much work goes into it. The networks take about one
//! large node in a hundred for harmless that is lost or nearly so, and those would take most of the work.

use damka_board::{Game, Position};
use damka_engine::{Engine, Limits};

use super::estimate::searched_risk;
use crate::claim::Claim;
use crate::context::Context;

/// A smaller node is given up soon enough anyway.
const LEAST_COST: f32 = 100_000.0;
/// A search's nodes are the cost to this power, within these bounds.
const NODES_POWER: f32 = 0.6;
const LEAST_NODES: f32 = 500.0;
const MOST_NODES: f32 = 200_000.0;
/// In a combination every node looks large, so the searches get only this share of a thread's nodes.
const SHARE: f32 = 0.125;
const HASH_MB: usize = 2;

pub(super) struct Auditor<'a> {
    context: &'a Context<'a>,
    /// Most proofs are too small to need one.
    engine: Option<Engine>,
    /// The nodes that its searches may still take.
    pub(super) credit: f32,
}

/// What a search has found.
pub(super) struct Audit {
    /// The factor by which the node is dearer than it looks.
    pub(super) surcharge: f32,
    pub(super) nodes: u64,
}

impl<'a> Auditor<'a> {
    pub(super) fn new(context: &'a Context<'a>) -> Self {
        Self { context, engine: None, credit: 0.0 }
    }

    /// For the `nodes` that its thread has spent.
    pub(super) fn earn(&mut self, nodes: u64) {
        self.credit += SHARE * nodes as f32;
    }

    /// `None` if a node of that `cost` gets no search.
    #[inline(always)]
    pub(super) fn audit(&mut self, claim: Claim, position: &Position, cost: f32) -> Option<Audit> {
        if cost < LEAST_COST || self.credit < LEAST_NODES {
            return None;
        }
        self.search(claim, position, cost.powf(NODES_POWER).min(MOST_NODES).min(self.credit))
    }

    #[cold]
    fn search(&mut self, claim: Claim, position: &Position, nodes: f32) -> Option<Audit> {
        self.engine = self.engine.take().or_else(|| self.context.engine(HASH_MB));
        let game = Game::from_position(self.context.variant(), *position);
        let report = self.engine.as_mut()?.search(&game, &Limits::nodes(nodes as u64));
        self.credit -= report.nodes as f32;
        let score = report.lines.first()?.score;
        let claimants = if position.turn() == claim.side { score } else { -score };
        Some(Audit { surcharge: searched_risk(claim.aim, claimants).exp(), nodes: report.nodes })
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Mutex;

    use damka_board::{Color, Game, Variant};

    use crate::certificate::Problem;
    use crate::claim::{Aim, Claim};
    use crate::prover::{Prover, Task};
    use crate::solver::Solver;

    #[test]
    fn a_lost_position_that_looks_level_is_given_up_before_it_is_expanded() {
        let fen = "B:Wc1,e1,g1,d2,h2,e3,b4,d4,h4:Bf4,f6,a7,c7,e7,g7,d8,f8,h8";
        let game = Game::from_fen(Variant::Russian, fen).unwrap();
        let solver = Solver::default();
        let context = solver.context(Problem::of(&game));
        let is_expanded = |side, credit| {
            let claim = Claim { side, aim: Aim::Hold };
            let task = Task { cost: 1e7, limit: 4e7, ..Task::new(claim, claim.root(&game)) };
            let mut prover = Prover::new(&context, 1 << 20);
            prover.allow_audits(credit);
            let work = Mutex::new(0.0);
            prover.each_thread(|diver| *work.lock().unwrap() = diver.dive(task, &|_| false).work);
            work.into_inner().unwrap() > 0.0
        };
        assert!(!is_expanded(Color::White, 1e6));
        assert!(is_expanded(Color::White, 0.0) && is_expanded(Color::Black, 1e6));
    }
}
