//! A job: some leaves of the top of a proof, for one process to work on. It needs only the tables.

use std::collections::HashMap;
use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};

use damka_board::{Status, Variant, with_rules};
use damka_engine::Signals;
use damka_files::OutFile;
use damka_words::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};

use super::record::{Name, Note, as_hex, from_line, to_line};
use crate::budget::{Budget, SolveLimits};
use crate::certificate::{Part, Problem, Record, Sink};
use crate::prover::{Allowance, Diver, Prover, Task};
use crate::scheduler::Attempt;
use crate::solver::Solver;

/// A leaf is given up at this many times the floor, and the top of the proof then grows under it.
const LIMIT_IN_FLOORS: f32 = 4.0;
/// Audits may take this share of a job's nodes before its work has earned them any.
const FIRST_AUDITS_SHARE: f32 = 0.01;
/// A job reports on the nodes that have taken this share of the floor.
const REPORTED_SHARE: f32 = 0.5;
const MOST_FILE_BYTES: u64 = 16 << 20;

/// A bounded piece of a proof, which [`Campaign::step`](super::Campaign::step) has handed out.
#[derive(Serialize, Deserialize)]
pub struct Job {
    #[serde(with = "as_hex")]
    pub(super) problem: Problem,
    /// The costs are for tables of so many pieces. With smaller ones every leaf would be given up.
    pub(super) table_pieces: u32,
    /// It ends after about so many.
    pub(super) nodes: u64,
    /// No leaf was expected to cost more.
    pub(super) floor: f32,
    /// With their costs. Neighbours share much of their proofs.
    pub(super) leaves: Vec<(Name, f32)>,
}

/// The first line of a job's result. The parts of its proofs follow.
#[derive(Serialize, Deserialize)]
pub(super) struct Report {
    pub(super) nodes: u64,
    /// The leaves and the largest nodes under them: those that the parts prove, and the others.
    pub(super) proved: Vec<Name>,
    pub(super) notes: Vec<(Name, Note)>,
}

impl Job {
    /// Reads a job's file.
    pub fn open(path: &Path) -> Result<Self> {
        let read = || {
            let job: Self = from_line(&damka_files::read_plain(path, MOST_FILE_BYTES)?)?;
            let status = |(name, _): &(Name, f32)| {
                let node = name.state.node();
                with_rules!(job.variant(), R => node.status::<R>(&[]))
            };
            ensure!(
                job.leaves.iter().all(|leaf| status(leaf) == Status::Playing) && job.floor > 0.0,
                Damaged
            );
            Ok::<_, damka_words::Error>(job)
        };
        read().within(path)
    }

    /// Its game's rules.
    pub fn variant(&self) -> Variant {
        self.problem.variant
    }

    /// What the leaves that `counts` picks were expected to cost.
    pub(super) fn cost_of(&self, counts: impl Fn(&Name) -> bool) -> f64 {
        self.leaves.iter().filter(|(name, _)| counts(name)).map(|&(_, cost)| f64::from(cost)).sum()
    }

    /// The leaves that it has begun but not proved, with their notes.
    pub(super) fn given_up(&self, report: &Report) -> Vec<(Name, Note)> {
        let notes: HashMap<_, _> = report.notes.iter().copied().collect();
        self.leaves.iter().filter_map(|&(name, _)| Some((name, *notes.get(&name)?))).collect()
    }

    /// Where the result of the job in the file `path` goes.
    pub fn result_path(path: &Path) -> PathBuf {
        path.with_extension("result")
    }

    /// Writes its result to `path`, unless that exists. If `signals` stop it, the error's code is
    /// `Interrupted`. `progress` hears very often what share of its nodes is spent.
    pub fn run(
        &self,
        path: &Path,
        solver: &Solver,
        memory_mb: usize,
        signals: &Signals,
        progress: &(dyn Fn(f64) + Sync),
    ) -> Result<()> {
        let mut out = OutFile::claim(path)?;
        if path.exists() {
            return Ok(());
        }
        let context = solver.context(self.problem.clone());
        let (pieces, variant) = (self.table_pieces, self.variant());
        ensure!(pieces <= context.table_pieces(), ProofNeedsTables, pieces, variant);
        context.ensure_whole_tables()?;
        let mut prover = Prover::new(&context, context.spare_bytes(memory_mb));
        let mut parts = Vec::new();
        let report =
            self.work(&mut prover, signals, progress, &mut |part| Ok(parts.write_all(part)?))?;
        context.ensure_whole_tables()?;
        out.write(to_line(&report))?;
        out.write(parts)?;
        out.commit()
    }

    pub(super) fn work(
        &self,
        prover: &mut Prover,
        signals: &Signals,
        progress: &(dyn Fn(f64) + Sync),
        sink: Sink,
    ) -> Result<Report> {
        let nodes = AtomicU64::new(0);
        let whole = Budget::start(SolveLimits::ENDLESS, signals, &nodes);
        let credit = FIRST_AUDITS_SHARE * self.nodes as f32;
        prover.allow_audits(Allowance { credit, ..Allowance::USUAL });
        let task = |&(name, cost): &(Name, f32)| Task {
            cost,
            limit: LIMIT_IN_FLOORS * self.floor,
            ..Task::new(name.claim, name.state.node())
        };
        let leaves = Leaves {
            tasks: self.leaves.iter().map(|leaf| (task(leaf), false.into())).collect(),
            next: 0.into(),
            budget: whole.part(self.nodes),
            progress: &|| progress(whole.nodes() as f64 / self.nodes as f64),
        };
        let roots = Vec::from_iter(leaves.tasks.iter().map(|&(task, _)| Attempt::new(task).root()));
        let spend = &|nodes| whole.spend(nodes);
        while !leaves.budget.is_spent()
            && leaves.tasks.iter().any(|(_, is_done)| !is_done.load(Relaxed))
        {
            prover.make_room(&roots, sink, spend)?;
            leaves.next.store(0, Relaxed);
            prover.each_thread(|diver| leaves.work(diver));
        }
        ensure!(!signals.is_stopped(), Interrupted);
        let mut report = Report { nodes: 0, proved: Vec::new(), notes: Vec::new() };
        for (claim, node, entry) in
            prover.harvest(&roots, REPORTED_SHARE * self.floor, sink, spend)?
        {
            match Note::of(entry) {
                Some(note) => report.notes.push((Name::of(claim, &node), note)),
                None => report.proved.push(Name::of(claim, &node)),
            }
        }
        Ok(Report { nodes: whole.nodes(), ..report })
    }
}

/// Shares the leaves among the threads.
struct Leaves<'a> {
    /// With whether each is settled or given up.
    tasks: Vec<(Task, AtomicBool)>,
    next: AtomicUsize,
    budget: Budget<'a>,
    progress: &'a (dyn Fn() + Sync),
}

impl Leaves<'_> {
    /// Each thread takes leaves of its own, and then helps with those that are left.
    fn work(&self, diver: &mut Diver) {
        let own = std::iter::from_fn(|| self.tasks.get(self.next.fetch_add(1, Relaxed)));
        for (task, is_done) in own.chain(&self.tasks) {
            while !is_done.load(Relaxed) {
                if diver.is_full() || self.budget.is_spent() {
                    return;
                }
                let root = diver.dive(*task, &|nodes| {
                    (self.progress)();
                    self.budget.spend(nodes) && !is_done.load(Relaxed)
                });
                is_done.fetch_or(!root.standing.is_open() || root.price() >= task.limit, Relaxed);
            }
        }
    }
}

/// Reads a result, and gives each of its parts to `take`.
pub(super) fn read_result(path: &Path, mut take: impl FnMut(Part) -> Result<()>) -> Result<Report> {
    let mut input = BufReader::new(File::open(path)?);
    let mut line = Vec::new();
    input.read_until(b'\n', &mut line)?;
    let report = from_line(&line)?;
    while !input.fill_buf()?.is_empty() {
        let Record::Part(part) = Record::read(&mut input)? else { bail!(Damaged) };
        take(part)?;
    }
    Ok(report)
}
