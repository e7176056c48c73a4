//! Proves one root of a part anew, where that is quicker than walking the part.
//!
//! The part of a large job takes minutes and gigabytes to walk, and a game needs just one of its
//! thousands of roots.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use damka_endgame::Tables;
use damka_words::{Result, ensure};

use super::format::{Part, Problem};
use crate::budget::SolveLimits;
use crate::claim::Claim;
use crate::prover::{Prover, Task};
use crate::solver::Solver;
use crate::state::State;

/// A part with fewer choices is walked within a second.
const LEAST_CHOICES: u64 = 1_000_000;
/// Finding a proof takes some twenty times as long as walking it.
const LEAST_ROOTS: usize = 32;
/// So that a shortcut which fails has taken about as long as the walk.
const NODES_PER_CHOICE: u64 = 2;

/// What a proof of one of a part's roots may take.
#[derive(Clone, Copy)]
pub(super) struct Shortcut {
    pub(super) claim: Claim,
    pub(super) most_nodes: u64,
}

impl Shortcut {
    /// `None` if the part is better walked.
    pub(super) fn past(part: &Part) -> Option<Self> {
        let most_nodes = part.choice_count.saturating_mul(NODES_PER_CHOICE);
        let is_bundle = part.choice_count >= LEAST_CHOICES && part.roots.len() >= LEAST_ROOTS;
        is_bundle.then_some(Self { claim: part.claim, most_nodes })
    }

    /// A part with just this root and no assumptions, unless that takes too long or is false. With
    /// one thread it is the same each time, so a game that has followed it is found in it again.
    pub(super) fn prove(
        self,
        problem: &Problem,
        root: State,
        tables: Option<&Arc<Tables>>,
        should_stop: &(dyn Fn() -> bool + Sync),
    ) -> Result<Option<Part>> {
        let solver = Solver { tables: tables.cloned(), network: None, threads: 1 };
        let context = &solver.context(problem.clone());
        let mut prover =
            Prover::new(context, context.spare_bytes(SolveLimits::default().memory_mb));
        let task = Task::new(self.claim, root.node());
        let nodes = AtomicU64::new(0);
        let spend = |more| nodes.fetch_add(more, Relaxed) < self.most_nodes && !should_stop();
        let is_open = |prover: &Prover| {
            prover.entry(task.claim, &task.root).is_none_or(|entry| entry.standing.is_open())
        };
        while is_open(&prover) && spend(1) && prover.has_room() {
            prover.each_thread(|diver| _ = diver.dive(task, &spend));
        }
        ensure!(!should_stop(), Interrupted);
        let is_proved = prover.proved_plies(task.claim, &task.root).is_some();
        let certify =
            || prover.certify(task.claim, vec![root], &problem.repeated, &|_| !should_stop());
        is_proved.then(certify).transpose()
    }
}
