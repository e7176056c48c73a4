//! Shares the threads' time among rival claims, until one of them is settled.

use std::cell::Cell;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use damka_endgame::ProofNode;

use crate::budget::Budget;
use crate::claim::{Aim, Claim};
use crate::graph::Standing;
use crate::pool::lock;
use crate::prover::{Diver, Prover, Task};

/// A turn lasts for this share of the nodes that its claim has had, so restarts cost little.
const TURN_ONE_IN: u64 = 32;
/// The first turns double in length, from and to these nodes.
const LEAST_TURN_NODES: u64 = 256;
const DOUBLING_NODES: u64 = 20_000;
/// Until a search has told which claims are likely, a claim's share of the nodes is divided by its
/// cost, and by these.
const PENALTY_TO_WIN: f32 = 100.0;
const PENALTY_UNTIL_LIMIT: f32 = 1000.0;

/// The search for one proof.
#[derive(Clone, Copy)]
pub(crate) struct Attempt {
    pub(crate) task: Task,
    pub(crate) standing: Standing,
    nodes: u64,
    /// The chance that its claim is true and needed, if a search has told.
    pub(crate) promise: Option<f32>,
}

impl Attempt {
    pub(crate) fn new(task: Task) -> Self {
        Self { task, standing: Standing::Open { cost: 0.0 }, nodes: 0, promise: None }
    }

    pub(crate) fn root(&self) -> (Claim, ProofNode) {
        (self.task.claim, self.task.root)
    }

    /// The lowest has the next turn.
    fn rank(&self) -> f64 {
        let Standing::Open { cost } = self.standing else { return f64::INFINITY };
        let nodes = (self.nodes + LEAST_TURN_NODES) as f64;
        let for_aim = match self.task.claim.aim {
            Aim::Hold => 1.0,
            Aim::Win => PENALTY_TO_WIN,
            Aim::HoldUntilLimit => PENALTY_UNTIL_LIMIT,
        };
        nodes * f64::from(self.promise.map_or((cost + 1.0) * for_aim, f32::recip))
    }
}

/// Lets `attempts`, which are all open, take turns. It ends once one is settled, the graph is full or
/// the budget is spent. `progress` is called very often.
pub(crate) fn race(
    prover: &mut Prover,
    attempts: &mut [Attempt],
    budget: Budget,
    progress: &(dyn Fn() + Sync),
) {
    let race = Race { attempts: Mutex::new(attempts), has_winner: false.into(), budget, progress };
    prover.each_thread(|diver| while race.take_turn(diver) {});
}

/// The same, but a full graph grows while it can. Gives whether an attempt is settled.
pub(crate) fn race_while_there_is_room(
    prover: &mut Prover,
    attempts: &mut [Attempt],
    budget: Budget,
) -> bool {
    while attempts.iter().all(|attempt| attempt.standing.is_open()) {
        if budget.is_spent() || !prover.has_room() {
            return false;
        }
        race(prover, attempts, budget, &|| {});
    }
    true
}

struct Race<'a> {
    attempts: Mutex<&'a mut [Attempt]>,
    has_winner: AtomicBool,
    budget: Budget<'a>,
    progress: &'a (dyn Fn() + Sync),
}

impl Race<'_> {
    /// Gives whether there may be another.
    fn take_turn(&self, diver: &mut Diver) -> bool {
        if diver.is_full() || self.has_winner.load(Relaxed) || self.budget.is_spent() {
            return false;
        }
        let Some((index, task, turn_nodes)) = self.next_turn() else { return false };
        let spent = Cell::new(0);
        let root = diver.dive(task, &|nodes| {
            spent.set(spent.get() + nodes);
            (self.progress)();
            self.budget.spend(nodes) && spent.get() < turn_nodes && !self.has_winner.load(Relaxed)
        });
        let attempt = &mut lock(&self.attempts)[index];
        attempt.nodes = attempt.nodes + spent.get() - turn_nodes;
        if attempt.standing.is_open() {
            attempt.standing = root.standing;
        }
        self.has_winner.fetch_or(!root.standing.is_open(), Relaxed);
        true
    }

    /// The turn's nodes count at once, so that the next thread may choose another claim.
    fn next_turn(&self) -> Option<(usize, Task, u64)> {
        let mut attempts = lock(&self.attempts);
        let ranked = attempts.iter_mut().enumerate();
        let (index, attempt) =
            ranked.min_by(|(_, one), (_, other)| one.rank().total_cmp(&other.rank()))?;
        let turn_nodes = (attempt.nodes / TURN_ONE_IN)
            .max(attempt.nodes.clamp(LEAST_TURN_NODES, DOUBLING_NODES));
        attempt.nodes += turn_nodes;
        Some((index, attempt.task, turn_nodes))
    }
}
