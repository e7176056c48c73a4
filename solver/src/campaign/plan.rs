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
use crate::context::Context;
use crate::graph::{Entry, Standing};
use crate::prover::{Allowance, Log, Prover, Task};
use crate::scheduler::{Attempt, race_while_there_is_room};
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
/// Audits have nodes of their own, but no more than half a job's.
const MOST_AUDIT_NODES: u64 = 300_000_000;
const SCOUT_NODES: u64 = 2_000_000;
/// For a win that the scout has seen.
const HINTED_NODES: u64 = 10_000_000;
const FLOOR_STEP: f32 = 4.0;
/// A move of the last plan counts at this share of its cost, since jobs may have begun on it.
const KEPT_MOVE_SHARE: f32 = 0.3;
/// A node of the plan takes about so many times its room in the graph, with its log and its note.
const MEMORY_IN_GRAPHS: usize = 12;
const LEMMA: Entry = Entry { standing: Standing::Proved { plies: 0 }, choice: 0, work: 0.0 };

/// The sizes that a campaign works with. They may change from one run to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CampaignLimits {
    /// The nodes of a job.
    pub job_nodes: u64,
    /// The most memory for the top of the proof, and for a job, in megabytes.
    pub memory_mb: usize,
}

/// What jobs and earlier plans have found.
#[derive(Default)]
pub(super) struct Top {
    /// With the job that has proved each.
    pub(super) lemmas: HashMap<Name, u64>,
    pub(super) notes: HashMap<Name, Note>,
}

pub(super) struct Plan {
    /// The size of the tables that its costs are for.
    pub(super) table_pieces: u32,
    pub(super) floor: f32,
    /// The top of the proof of each claim that is needed, the cheapest first.
    pub(super) parts: Vec<Part>,
    /// Their assumptions that have yet to be proved, with their costs. Neighbours are alike.
    pub(super) leaves: Vec<(Name, f32)>,
    /// They make the next plan keep to this one's moves, unless those turn out dear.
    pub(super) notes: Vec<(Name, Note)>,
}

impl Top {
    /// It takes one thread, so that the plan's order is that of one search.
    pub(super) fn plan(
        &self,
        solver: &Solver,
        game: &Game,
        limits: CampaignLimits,
        last_floor: f32,
        signals: &Signals,
    ) -> Result<Plan> {
        let CampaignLimits { job_nodes, memory_mb } = limits;
        let planner = Solver { threads: 1, ..solver.clone() };
        let context = &planner.context(Problem::of(game));
        let scout = Scout::new(context.spare_bytes(memory_mb));
        context.ensure_whole_tables()?;
        let graph_bytes = (memory_mb / MEMORY_IN_GRAPHS).max(1).saturating_mul(1 << 20);
        let mut prover = Prover::new(context, graph_bytes);
        let position = context.problem.position();
        let holds = Claim::ALL.into_iter().filter(|claim| claim.aim == Aim::Hold);
        let guess: f32 = holds.map(|claim| prover.learnt_cost(claim, &position)).sum();
        let usual =
            (guess / FLOORS_IN_A_PROOF).max(LEAST_FLOOR).min(job_nodes as f32 / FLOORS_IN_A_JOB);
        let mut floor = usual.max(last_floor.min(job_nodes as f32));
        while floor <= job_nodes as f32 {
            let nodes = AtomicU64::new(0);
            let whole = Budget::start(SolveLimits::ENDLESS, signals, &nodes);
            self.restore(&mut prover);
            // The count of nodes bounds the size of the top, to which audits add nothing.
            let credit = MOST_AUDIT_NODES.min(job_nodes / 2) as f32;
            prover.allow_audits(Allowance { credit, is_counted: false, ..Allowance::USUAL });
            let sighting = scout.search_for(SCOUT_NODES.min(job_nodes), game, &mut prover, whole);
            if let Some(win) = sighting.as_ref().and_then(|it| it.win) {
                // A job has no hints, so this is proved here and now.
                let attempts = &mut [Attempt::new(win)];
                race_while_there_is_room(&mut prover, attempts, whole.part(HINTED_NODES));
            }
            let budget = whole.part(PLAN_NODES + NODES_PER_NOTE * self.notes.len() as u64);
            if let Some(claims) = search(&mut prover, sighting.as_ref(), floor, budget) {
                let plan = self.read_plan(&mut prover, &claims, floor, whole);
                context.ensure_whole_tables()?;
                return plan;
            }
            ensure!(!signals.is_stopped(), Interrupted);
            context.ensure_whole_tables()?;
            floor *= FLOOR_STEP;
        }
        bail!(TopTooLarge)
    }

    /// The whole proofs of the plan's claims from the lemmas, if that takes no more than `nodes`.
    pub(super) fn finish(
        &self,
        plan: &Plan,
        context: &Context,
        nodes: u64,
        memory_mb: usize,
        signals: &Signals,
    ) -> Result<Option<Vec<Part>>> {
        let mut prover = Prover::new(context, context.spare_bytes(memory_mb));
        self.restore(&mut prover);
        let spent = AtomicU64::new(0);
        let whole = Budget::start(SolveLimits::ENDLESS, signals, &spent);
        let (budget, problem) = (whole.part(nodes), &context.problem);
        let mut parts = Vec::new();
        for claim in plan.claims() {
            let root = problem.root(claim);
            let attempts = &mut [Attempt::new(Task::new(claim, root.node()))];
            race_while_there_is_room(&mut prover, attempts, budget);
            if attempts[0].standing.plies().is_none() {
                return Ok(None);
            }
            parts.push(
                prover
                    .certify(claim, vec![root], &problem.repeated, &|nodes| whole.spend(nodes))?,
            );
        }
        Ok(Some(parts))
    }

    fn restore(&self, prover: &mut Prover) {
        prover.clear();
        for name in self.lemmas.keys() {
            prover.remember(name.claim, &name.state.node(), LEMMA);
        }
        for (name, note) in self.notes.iter().filter(|(name, _)| !self.lemmas.contains_key(name)) {
            prover.remember(name.claim, &name.state.node(), note.entry());
        }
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
            prover.add_lemma(*claim, &leaf.node, LEMMA);
        }
        let table_pieces = prover.context.table_pieces();
        let mut plan =
            Plan { table_pieces, floor, parts: Vec::new(), leaves: Vec::new(), notes: Vec::new() };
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
        let visited = log.left.values().map(|(claim, it)| Name::of(*claim, &it.node));
        plan.notes.extend(visited.filter_map(|name| Some((name, self.note_of(prover, name)?))));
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

/// The claims that would settle the problem if their leaves held, or as much of it as can be.
fn search(
    prover: &mut Prover,
    sighting: Option<&Sighting>,
    floor: f32,
    budget: Budget,
) -> Option<Vec<Claim>> {
    prover.scratches[0].log = Some(Log::default());

    let problem = &prover.context.problem;
    let claimed = |claim: Claim| claim.value_for(problem.position().turn());
    let attempt =
        |claim| Attempt::new(Task { floor, ..Task::new(claim, problem.root(claim).node()) });
    let mut attempts = Vec::from(Claim::ALL.map(attempt));
    // Even a false claim has a plan whose leaves all look small, so it must get very little time.
    for attempt in &mut attempts {
        attempt.promise = sighting.map(|it| it.promise(attempt.task).powi(2));
    }
    let mut claims = Vec::new();
    while !attempts.is_empty() {
        if !race_while_there_is_room(prover, &mut attempts, budget) {
            return None;
        }
        claims.extend(
            attempts.iter().filter(|it| it.standing.plies().is_some()).map(|it| it.task.claim),
        );
        let value = problem.value_by(&claims);
        attempts.retain(|it| it.standing.is_open() && value.is_narrowed_by(claimed(it.task.claim)));
    }
    // A win needs no other claim.
    let win =
        claims.iter().copied().find(|&claim| matches!(claimed(claim), Value::WIN | Value::LOSS));
    Some(win.map_or(claims, |win| vec![win]))
}

impl Plan {
    pub(super) fn claims(&self) -> Vec<Claim> {
        self.parts.iter().map(|part| part.claim).collect()
    }

    /// The sum of its leaves' costs.
    pub(super) fn cost(&self) -> f64 {
        self.leaves.iter().fold(0.0, |sum, &(_, cost)| sum + f64::from(cost))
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
