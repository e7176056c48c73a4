//! Plans the top of a proof. The prover runs as always, but takes a new node that costs less than
//! a *floor* as proved. Those are the leaves, which jobs then have to prove.

use std::collections::{HashMap, HashSet};
use std::sync::atomic::AtomicU64;

use damka_board::Game;
use damka_engine::Signals;
use damka_words::{Result, bail, ensure};

use super::record::{Name, Note};
use crate::budget::{Budget, SolveLimits};
use crate::certificate::{Part, Problem};
use crate::claim::{Aim, Claim};
use crate::graph::{Entry, Standing};
use crate::prover::{Log, Prover, Task};
use crate::scheduler::{Attempt, race};
use crate::scout::{Scout, Sighting};
use crate::solver::Solver;
use crate::value::Value;

/// The floor is at most this share of a job.
const FLOORS_IN_A_JOB: f32 = 256.0;
/// In a small proof it is lower, or a false claim would pass for a few cheap leaves.
const FLOORS_IN_A_PROOF: f32 = 2000.0;
const LEAST_FLOOR: f32 = 100.0;
/// If a plan takes more nodes than this and so many for each old note, the floor is raised.
const PLAN_NODES: u64 = 30_000_000;
const NODES_PER_NOTE: u64 = 50;
const SCOUT_NODES: u64 = 2_000_000;
const FLOOR_STEP: f32 = 4.0;
/// A move of the last plan counts at this share of its cost, since jobs may have begun on it.
const KEPT_MOVE_SHARE: f32 = 0.3;

/// The sizes that a campaign works with. They may change from one run to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CampaignLimits {
    /// The nodes of a job.
    pub job_nodes: u64,
    /// The most memory for the top of the proof, and for a job, in megabytes.
    pub memory_mb: usize,
}

/// What jobs and earlier plans have found.
pub(super) struct Top {
    /// With the job that has proved each.
    pub(super) lemmas: HashMap<Name, u64>,
    pub(super) notes: HashMap<Name, Note>,
    /// That of the last plan.
    pub(super) floor: f32,
    /// The engine's view of the problem.
    sighting: Option<Sighting>,
}

pub(super) struct Plan {
    pub(super) floor: f32,
    /// The top of the proof of each claim that is needed, the cheapest first.
    pub(super) parts: Vec<Part>,
    /// Their assumptions that have yet to be proved, with their costs. Neighbours are alike.
    pub(super) leaves: Vec<(Name, f32)>,
    /// They make the next plan keep to this one's moves, unless those turn out dear.
    pub(super) notes: Vec<(Name, Note)>,
}

impl Top {
    /// With nothing found yet.
    pub(super) fn new(solver: &Solver, game: &Game, limits: CampaignLimits) -> Self {
        let (signals, nodes) = (Signals::default(), AtomicU64::new(0));
        let budget = Budget::start(SolveLimits::ENDLESS, &signals, &nodes);
        let scout = Scout::new(solver.tables.clone(), solver.network.clone(), limits.memory_mb);
        let sighting = scout.search_for(SCOUT_NODES.min(limits.job_nodes), game, &mut None, budget);
        Self { lemmas: HashMap::new(), notes: HashMap::new(), floor: 0.0, sighting }
    }

    /// It takes one thread, so that the plan's order is that of one search.
    pub(super) fn plan(&self, solver: &Solver, problem: &Problem, limits: CampaignLimits, signals: &Signals) -> Result<Plan> {
        let CampaignLimits { job_nodes, memory_mb } = limits;
        let planner = Solver { threads: 1, ..solver.clone() };
        let context = &planner.context(problem.clone());
        let mut prover = Prover::new(context, memory_mb.saturating_mul(1 << 20));
        let position = context.problem.position();
        let holds = Claim::ALL.into_iter().filter(|claim| claim.aim == Aim::Hold);
        let guess: f32 = holds.map(|claim| prover.learnt_cost(claim, &position)).sum();
        let usual =
            (guess / FLOORS_IN_A_PROOF).max(LEAST_FLOOR).min(job_nodes as f32 / FLOORS_IN_A_JOB);
        let mut floor = usual.max(self.floor.min(job_nodes as f32));
        while floor <= job_nodes as f32 {
            let nodes = AtomicU64::new(0);
            let whole = Budget::start(SolveLimits::ENDLESS, signals, &nodes);
            let budget = whole.part(PLAN_NODES + NODES_PER_NOTE * self.notes.len() as u64);
            if let Some(claims) = self.search(&mut prover, floor, budget) {
                return self.read_plan(&mut prover, &claims, floor, whole);
            }
            ensure!(!signals.is_stopped(), Interrupted);
            floor *= FLOOR_STEP;
        }
        bail!(TopTooLarge)
    }

    /// The claims that would settle the problem if their leaves held, or as much of it as can be.
    fn search(&self, prover: &mut Prover, floor: f32, budget: Budget) -> Option<Vec<Claim>> {
        prover.clear();
        for name in self.lemmas.keys() {
            let entry = Entry { standing: Standing::Proved { plies: 0 }, choice: 0, work: 0.0 };
            prover.remember(name.claim, &name.state.node(), entry);
        }
        for (name, note) in self.notes.iter().filter(|(name, _)| !self.lemmas.contains_key(name)) {
            prover.remember(name.claim, &name.state.node(), note.entry());
        }
        prover.scratches[0].log = Some(Log::default());

        let problem = &prover.context.problem;
        let claimed = |claim: Claim| claim.value_for(problem.position().turn());
        let attempt =
            |claim| Attempt::new(Task { floor, ..Task::new(claim, problem.root(claim).node()) });
        let mut attempts = Vec::from(Claim::ALL.map(attempt));
        // Even a false claim has a plan whose leaves all look small, so it must get very little time.
        for attempt in &mut attempts {
            attempt.promise = self.sighting.as_ref().map(|it| it.promise(attempt.task).powi(2));
        }
        let mut claims = Vec::new();
        while !attempts.is_empty() {
            if budget.is_spent() || !prover.has_room() {
                return None;
            }
            race(prover, &mut attempts, budget, &|| {});
            claims.extend(
                attempts.iter().filter(|it| it.standing.plies().is_some()).map(|it| it.task.claim),
            );
            let value = problem.value_by(&claims);
            attempts
                .retain(|it| it.standing.is_open() && value.is_narrowed_by(claimed(it.task.claim)));
        }
        // A win needs no other claim.
        let win = claims
            .iter()
            .copied()
            .find(|&claim| matches!(claimed(claim), Value::WIN | Value::LOSS));
        Some(win.map_or(claims, |win| vec![win]))
    }

    fn read_plan(
        &self,
        prover: &mut Prover,
        claims: &[Claim],
        floor: f32,
        budget: Budget,
    ) -> Result<Plan> {
        let log = prover.scratches[0].log.take().unwrap_or_default();
        for (claim, leaf) in &log.assumed {
            let entry = Entry { standing: Standing::Proved { plies: 0 }, choice: 0, work: 0.0 };
            prover.add_lemma(*claim, &leaf.node, entry);
        }
        let mut plan = Plan { floor, parts: Vec::new(), leaves: Vec::new(), notes: Vec::new() };
        let problem = &prover.context.problem;
        for &claim in claims {
            let part =
                prover.certify(claim, vec![problem.root(claim)], &problem.repeated, &|nodes| {
                    budget.spend(nodes)
                })?;
            let needed: HashSet<Name> =
                part.assumptions.iter().map(|&state| Name { claim, state }).collect();
            let leaves =
                log.assumed.iter().map(|(claim, leaf)| (Name::of(*claim, &leaf.node), leaf.cost()));
            plan.leaves.extend(leaves.filter(|(name, _)| needed.contains(name)));
            plan.parts.push(part);
        }
        let visited: HashSet<Name> =
            log.left.iter().map(|(claim, it)| Name::of(*claim, &it.node)).collect();
        plan.notes.extend(
            visited.into_iter().filter_map(|name| Some((name, self.note_of(prover, name)?))),
        );
        Ok(plan)
    }

    /// The plan's work is only what jobs are expected to do, so it counts toward the node's cost.
    fn note_of(&self, prover: &Prover, name: Name) -> Option<Note> {
        let entry = prover.entry(name.claim, &name.state.node())?;
        let work = self.notes.get(&name).map_or(0.0, |old| old.work);
        let planned = (entry.work - work).max(1.0);
        let cost = match entry.standing {
            Standing::Open { cost } => Some(cost + planned),
            Standing::Proved { .. } => Some(planned * KEPT_MOVE_SHARE),
            Standing::Disproved => None,
        };
        Some(Note { cost, work, choice: entry.choice })
    }
}

impl Plan {
    /// The sum of its leaves' costs.
    pub(super) fn cost(&self) -> f64 {
        self.leaves.iter().map(|&(_, cost)| f64::from(cost)).sum()
    }

    /// The leaves from `first` on that cost about `cost` together. There is at least one.
    pub(super) fn window(&self, first: usize, cost: f64) -> &[(Name, f32)] {
        /// So that they fit into any graph.
        const MOST_LEAVES: usize = 8192;
        let leaves = &self.leaves[first..self.leaves.len().min(first + MOST_LEAVES)];
        &leaves[..=reaching(leaves, cost)]
    }
}

/// The place of the leaf at which the costs add up to `cost`, or else of the last.
pub(super) fn reaching(leaves: &[(Name, f32)], cost: f64) -> usize {
    let mut sum = 0.0;
    let reaches = |leaf: &(Name, f32)| {
        sum += f64::from(leaf.1);
        sum >= cost
    };
    leaves.iter().position(reaches).unwrap_or(leaves.len() - 1)
}
