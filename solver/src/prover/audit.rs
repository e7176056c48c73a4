//! Has the engine's search look at a node before much work goes into it. The networks take about one
//! large node in a hundred for harmless that is lost or nearly so, and those would take most of the work.

use damka_board::{Game, Position};
use damka_engine::{Engine, Limits};

use super::estimate::Risk;
use crate::claim::Claim;
use crate::context::Context;

/// A smaller node is given up soon enough anyway.
const LEAST_COST: f32 = 100_000.0;
/// A search's nodes are the cost to this power, within these bounds.
const NODES_POWER: f32 = 0.6;
const LEAST_NODES: f32 = 500.0;
const MOST_NODES: f32 = 200_000.0;
const HASH_MB: usize = 2;

/// The nodes that one thread's audits may take.
#[derive(Clone, Copy)]
pub(crate) struct Allowance {
    /// What they may still take.
    pub(crate) credit: f32,
    /// The credit that each of the thread's nodes earns.
    pub(crate) share: f32,
    /// Whether their nodes count as the thread's.
    pub(crate) is_counted: bool,
}

impl Allowance {
    /// In a combination every node looks large, so the share is small.
    pub(crate) const USUAL: Self = Self { credit: 0.0, share: 0.125, is_counted: true };
    pub(crate) const NONE: Self = Self { share: 0.0, ..Self::USUAL };
}

pub(super) struct Auditor<'a> {
    context: &'a Context<'a>,
    /// Most proofs are too small to need one.
    engine: Option<Engine>,
    pub(super) allowance: Allowance,
}

/// What a search has found.
pub(super) struct Audit {
    /// The factor by which the node is dearer than it looks.
    pub(super) surcharge: f32,
    /// Those that count as the thread's.
    pub(super) nodes: u64,
}

impl<'a> Auditor<'a> {
    pub(super) fn new(context: &'a Context<'a>) -> Self {
        Self { context, engine: None, allowance: Allowance::USUAL }
    }

    /// For the `nodes` that its thread has spent.
    pub(super) fn earn(&mut self, nodes: u64) {
        self.allowance.credit += self.allowance.share * nodes as f32;
    }

    /// `None` if a node of that `cost` gets no search.
    #[inline(always)]
    pub(super) fn audit(&mut self, claim: Claim, position: &Position, cost: f32) -> Option<Audit> {
        let credit = self.allowance.credit;
        if cost < LEAST_COST || credit < LEAST_NODES {
            return None;
        }
        self.search(claim, position, cost.powf(NODES_POWER).min(MOST_NODES).min(credit))
    }

    #[cold]
    fn search(&mut self, claim: Claim, position: &Position, nodes: f32) -> Option<Audit> {
        self.engine = self.engine.take().or_else(|| self.context.engine(HASH_MB));
        let game = Game::from_position(self.context.variant(), *position);
        let report = self.engine.as_mut()?.search(&game, &Limits::nodes(nodes as u64));
        self.allowance.credit -= report.nodes as f32;
        let risk = Risk::BY_SEARCH.of(claim, position, report.lines.first()?.score);
        let nodes = if self.allowance.is_counted { report.nodes } else { 0 };
        Some(Audit { surcharge: risk.exp(), nodes })
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

    use damka_board::{Color, Game, Variant};

    use super::Allowance;
    use crate::certificate::Problem;
    use crate::claim::{Aim, Claim};
    use crate::prover::{Prover, Task};
    use crate::solver::Solver;

    const AMPLE: Allowance = Allowance { credit: 1e6, ..Allowance::USUAL };

    /// Whether a dive expands a position that White has lost, and the nodes that it counts.
    fn dive(side: Color, allowance: Allowance) -> (bool, u64) {
        let fen = "B:Wc1,e1,g1,d2,h2,e3,b4,d4,h4:Bf4,f6,a7,c7,e7,g7,d8,f8,h8";
        let game = Game::from_fen(Variant::Russian, fen).unwrap();
        let solver = Solver::default();
        let context = solver.context(Problem::of(&game));
        let claim = Claim { side, aim: Aim::Hold };
        let task = Task { cost: 1e7, limit: 4e7, ..Task::new(claim, claim.root(&game)) };
        let mut prover = Prover::new(&context, 1 << 20);
        prover.allow_audits(allowance);
        let (is_expanded, counted) = (AtomicBool::new(false), AtomicU64::new(0));
        let count = |nodes| {
            counted.fetch_add(nodes, Relaxed);
            true
        };
        prover.each_thread(|diver| is_expanded.store(diver.dive(task, &count).work > 0.0, Relaxed));
        (is_expanded.into_inner(), counted.into_inner())
    }

    #[test]
    fn a_lost_position_that_looks_level_is_given_up_before_it_is_expanded() {
        assert!(!dive(Color::White, AMPLE).0);
        assert!(dive(Color::White, Allowance::NONE).0 && dive(Color::Black, AMPLE).0);
    }

    #[test]
    fn an_audit_keeps_to_its_credit_and_counts_only_if_it_is_to() {
        let nodes = |allowance| dive(Color::White, allowance).1;
        assert!(nodes(AMPLE) > 15_000);
        assert!((8_000..10_000).contains(&nodes(Allowance { credit: 8_000.0, ..AMPLE })));
        assert!(nodes(Allowance { is_counted: false, ..AMPLE }) < 100);
    }
}
