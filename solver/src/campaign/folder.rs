//! A proof in a folder: its top in a database, its leaves handed out as jobs, and their results.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use damka_board::Game;
use damka_engine::Signals;
use damka_files::{FolderLock, OutFile};
use damka_words::{Code, Context as _, Result, bail, ensure, error};

use super::fold::{Roots, check};
use super::job::{Job, read_result};
use super::plan::{CampaignLimits, Plan, Top};
use super::record::{Name, to_line};
use super::store::{Checked, Contents, Head, Store};
use crate::certificate::{Checker, Part, Problem, conclusion};
use crate::solver::Solver;
use crate::value::Value;

/// Until jobs have shown how the costs compare with their nodes, they count as equal for this share
/// of a job.
const PRIOR_SHARE: f64 = 0.1;

/// How far a campaign has got.
#[derive(Clone, Debug, PartialEq)]
pub struct CampaignStatus {
    /// What is proved, for the side to move.
    pub value: Value,
    /// What would be proved if the jobs found all that the plan expects.
    pub planned: Value,
    /// The file that proves `value`, unless that is unknown.
    pub certificate: Option<PathBuf>,
    /// The jobs whose results have been checked.
    pub jobs_done: usize,
    /// Their nodes.
    pub nodes: u64,
    /// A guess at the nodes that are still needed.
    pub nodes_left: f64,
    /// The files of the jobs to run now. There are none once the campaign is over.
    pub jobs: Vec<PathBuf>,
}

/// A proof that outlives its process. It may be killed at any moment.
pub struct Campaign {
    solver: Solver,
    limits: CampaignLimits,
    folder: PathBuf,
    head: Head,
    top: Top,
    results: BTreeMap<u64, Checked>,
    store: Store,
    _lock: FolderLock,
}

impl Campaign {
    /// Begins the proof of the game's current position in `folder`, or goes on with it.
    pub fn open(
        folder: &Path,
        game: &Game,
        solver: Solver,
        limits: CampaignLimits,
    ) -> Result<Self> {
        if let Some(ending) = game.status().ending() {
            bail!(NothingToProve, ending);
        }
        let lock = FolderLock::claim(folder).within(folder)?;
        let problem = Problem::of(game);
        let new = Head { problem, floor: 0.0, jobs_handed_out: 0, certified_claims: 0 };
        let store = Store::open(&folder.join("proof.redb"), &new)?;
        let Contents { head, notes, results } = store.read()?;
        if head.problem != new.problem {
            let (variant, fen) =
                (head.problem.variant, head.problem.position().fen(head.problem.variant));
            return Err(error!(OtherProblem, variant, fen).within(folder));
        }
        std::fs::create_dir_all(folder.join("jobs")).within(folder)?;
        let mut top = Top::new(&solver, game, limits);
        (top.notes, top.floor) = (notes.into_iter().collect(), head.floor);
        Ok(Self {
            solver,
            limits,
            folder: folder.to_owned(),
            head,
            top,
            results,
            store,
            _lock: lock,
        })
    }

    /// Checks the results that have come in, and plans anew. The jobs to run next are those that lack
    /// a result, or else up to `most_jobs` new ones.
    ///
    /// A result that fails its check is an error. It is set aside, so its job is handed out again. If
    /// `signals` stop the step, the error's code is `Interrupted`.
    pub fn step(&mut self, most_jobs: usize, signals: &Signals) -> Result<CampaignStatus> {
        let mut unfinished = self.fold_results(signals)?;
        let lemmas = self
            .results
            .iter()
            .flat_map(|(&job, checked)| checked.proved.iter().map(move |&name| (name, job)));
        self.top.lemmas = lemmas.collect();
        let mut plan = self.top.plan(&self.solver, &self.head.problem, self.limits, signals)?;
        if unfinished.is_empty() {
            unfinished = self.hand_out(&mut plan, most_jobs)?;
        }
        let is_proved = |part: &&Part| {
            part.assumptions
                .iter()
                .all(|&state| self.top.lemmas.contains_key(&Name { claim: part.claim, state }))
        };
        let proved = Vec::from_iter(plan.parts.iter().filter(is_proved));
        let value_by = |parts: &[&Part]| {
            self.head.problem.value_by(&Vec::from_iter(parts.iter().map(|it| it.claim)))
        };
        let status = CampaignStatus {
            value: value_by(&proved),
            planned: value_by(&Vec::from_iter(&plan.parts)),
            certificate: (!proved.is_empty()).then(|| self.folder.join("proof.cert")),
            jobs_done: self.results.len(),
            nodes: self.results.values().map(|checked| checked.nodes).sum(),
            nodes_left: plan.cost() * self.nodes_per_cost(),
            jobs: if plan.leaves.is_empty() { Vec::new() } else { unfinished },
        };
        if let Some(path) = &status.certificate {
            let claims = proved.iter().map(|part| 1 << part.claim.number()).sum();
            if claims != self.head.certified_claims || !path.exists() {
                self.write_certificate(path, &proved)?;
                self.head.certified_claims = claims;
                self.store.save(&self.head, &[])?;
            }
        }
        Ok(status)
    }

    fn job_path(&self, job: u64) -> PathBuf {
        self.folder.join("jobs").join(format!("{job:06}.job"))
    }

    /// Gives the jobs that have no result. One whose file is gone too is dropped, and the plan finds
    /// its leaves again.
    fn fold_results(&mut self, signals: &Signals) -> Result<Vec<PathBuf>> {
        let mut unfinished = Vec::new();
        for job in 1..=self.head.jobs_handed_out {
            let path = self.job_path(job);
            match (Job::result_path(&path).exists(), self.results.contains_key(&job)) {
                (true, false) if path.exists() => self.fold(job, signals)?,
                (true, _) => {}
                (false, _) => {
                    self.forget(job)?;
                    unfinished.extend(path.exists().then_some(path));
                }
            }
        }
        Ok(unfinished)
    }

    fn fold(&mut self, number: u64, signals: &Signals) -> Result<()> {
        let path = self.job_path(number);
        let (job, result) = (Job::open(&path)?, Job::result_path(&path));
        let context = self.solver.context(self.head.problem.clone());
        let spend = &|_| !signals.is_stopped();
        let checker = Checker {
            problem: &context.problem,
            tables: context.tables,
            pool: &context.pool,
            spend,
        };
        let (checked, report) =
            check(&job, &result, &checker).or_else(|cause| Self::set_aside(&result, cause))?;
        self.store.save_with_result(&self.head, &report.notes, number, Some(&checked))?;
        self.top.notes.extend(report.notes);
        self.results.insert(number, checked);
        Ok(())
    }

    /// Gives the error for a result that is unusable. Unless the fault lies elsewhere, it is renamed.
    fn set_aside<T>(result: &Path, cause: damka_words::Error) -> Result<T> {
        if matches!(
            cause.code(),
            Code::Interrupted | Code::ProofNeedsTables | Code::System | Code::UnknownVersion
        ) {
            return Err(cause.within(result));
        }
        let aside = result.with_extension("refused");
        std::fs::rename(result, &aside).within(result)?;
        Err(error!(ResultRefused, cause, aside).within(result))
    }

    fn forget(&mut self, job: u64) -> Result<()> {
        if self.results.remove(&job).is_some() {
            self.store.save_with_result(&self.head, &[], job, None)?;
        }
        Ok(())
    }

    fn nodes_per_cost(&self) -> f64 {
        let prior = PRIOR_SHARE * self.limits.job_nodes as f64;
        let sum = |of: fn(&Checked) -> f64| prior + self.results.values().map(of).sum::<f64>();
        sum(|checked| checked.nodes as f64) / sum(|checked| checked.cost)
    }

    /// The files count only once the database has their numbers, so a kill leaves none half made.
    fn hand_out(&mut self, plan: &mut Plan, most_jobs: usize) -> Result<Vec<PathBuf>> {
        let nodes = self.limits.job_nodes;
        let mut head = Head { floor: plan.floor, ..self.head.clone() };
        let (mut paths, mut first) = (Vec::new(), 0);
        while first < plan.leaves.len() && paths.len() < most_jobs {
            let leaves = plan.window(first, nodes as f64 / self.nodes_per_cost()).to_vec();
            first += leaves.len();
            head.jobs_handed_out += 1;
            let path = self.job_path(head.jobs_handed_out);
            let job = Job { problem: head.problem.clone(), nodes, floor: plan.floor, leaves };
            OutFile::claim(&path)?.replace(to_line(&job))?;
            paths.push(path);
        }
        plan.notes.retain(|(name, note)| self.top.notes.get(name) != Some(note));
        self.store.save(&head, &plan.notes)?;
        self.top.notes.extend(plan.notes.drain(..));
        (self.top.floor, self.head) = (head.floor, head);
        Ok(paths)
    }

    /// It has the parts of the jobs that `tops` rest on, and then those.
    fn write_certificate(&mut self, path: &Path, tops: &[&Part]) -> Result<()> {
        let claims = Vec::from_iter(tops.iter().map(|part| part.claim));
        let names = tops.iter().flat_map(|part| {
            part.assumptions.iter().map(|&state| Name { claim: part.claim, state })
        });
        let jobs: BTreeSet<u64> = names.map(|name| self.top.lemmas[&name]).collect();
        let mut out = OutFile::claim(path)?;
        out.write(self.head.problem.to_bytes())?;
        for job in jobs {
            let (result, mut roots) = (Job::result_path(&self.job_path(job)), Roots::default());
            let copied = read_result(&result, |part| {
                roots.add(&part)?;
                if claims.contains(&part.claim) { out.write(part.to_bytes()) } else { Ok(()) }
            });
            let expected = self.results[&job].roots_checksum;
            let is_same = |_| {
                ensure!(roots.checksum() == expected, ResultChanged);
                Ok(())
            };
            copied.and_then(is_same).or_else(|cause| Self::set_aside(&result, cause))?;
        }
        tops.iter().try_for_each(|part| out.write(part.to_bytes()))?;
        out.write(conclusion(&claims))?;
        out.commit()
    }
}
