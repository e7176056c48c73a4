//! A proof in a folder: its top in a database, its leaves handed out as jobs, and their results.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use damka_board::Game;
use damka_engine::Signals;
use damka_files::{FolderLock, OutFile};
use damka_words::{Code, Context as _, Result, ensure, error};

use super::charge::charge;
use super::fold::{Roots, check};
use super::job::{Job, read_result};
use super::plan::{CampaignLimits, Plan, Top};
use super::record::{Name, to_line};
use super::store::{Checked, Contents, Head, Store};
use crate::certificate::{Certificate, Checker, Part, Problem, conclusion};
use crate::claim::Claim;
use crate::solver::Solver;
use crate::value::Value;

const CERTIFICATE: &str = "proof.cert";
/// A file with a higher number is taken for a stray one.
const MOST_JOBS: u32 = 10_000_000;
/// Until jobs have shown how the costs compare with their nodes, they count as equal for this share
/// of a job.
const PRIOR_SHARE: f64 = 0.1;
/// Once less than this share of a job is left, the campaign tries to finish by itself, within this
/// many times that. Each of the last few leaves would otherwise take rounds of its own.
const LAST_SHARE: f64 = 0.02;
const LAST_OVERRUN: f64 = 8.0;
const LEAST_LAST_NODES: f64 = 2_000_000.0;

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
    game: Game,
    solver: Solver,
    limits: CampaignLimits,
    folder: PathBuf,
    head: Head,
    /// What the folder's certificate proves.
    certified: Value,
    top: Top,
    results: BTreeMap<u64, Checked>,
    store: Store,
    _lock: FolderLock,
}

impl Campaign {
    /// Begins the proof of the game's current position in `folder`, or goes on with it. A certificate
    /// there that its database does not know of is checked, unless `signals` stop that.
    pub fn open(
        folder: &Path,
        game: &Game,
        solver: Solver,
        limits: CampaignLimits,
        signals: &Signals,
    ) -> Result<Self> {
        let problem = Problem::in_play(game)?;
        ensure!(!folder.is_file(), NotAFolder, path = folder);
        let lock = FolderLock::claim(folder).within(folder)?;
        let jobs_handed_out = last_job_in(&folder.join("jobs"))?;
        let database = folder.join("proof.redb");
        if !database.exists()
            && let Some(own) = problem_in(folder, jobs_handed_out)
        {
            ensure_same(&own, &problem).within(folder)?;
        }
        let new = Head { problem, floor: 0.0, jobs_handed_out, certified: Vec::new() };
        let (store, Contents { head, notes, results }) = Store::open(&database, &new)?;
        ensure_same(&head.problem, &new.problem).within(folder)?;
        let top = Top { notes: notes.into_iter().collect(), ..Top::default() };
        let mut campaign = Self {
            game: game.clone(),
            solver,
            limits,
            folder: folder.to_owned(),
            head,
            certified: Value::UNKNOWN,
            top,
            results,
            store,
            _lock: lock,
        };
        campaign.take_up_certificate(signals)?;
        Ok(campaign)
    }

    /// One that cannot be read is written anew from the results.
    fn take_up_certificate(&mut self, signals: &Signals) -> Result<()> {
        let path = &self.certificate_path();
        let Ok(certificate) = Certificate::open(path) else { return Ok(()) };
        ensure_same(&certificate.problem, &self.head.problem).within(path)?;
        if !certificate.claims.iter().all(|claim| self.head.certified.contains(&claim.to_bytes())) {
            self.with_checker(signals, |checker| certificate.check(checker))?.within(path)?;
        }
        self.note_certified(&certificate.claims)
    }

    fn note_certified(&mut self, claims: &[Claim]) -> Result<()> {
        self.certified = self.head.problem.value_by(claims);
        self.head.certified = claims.iter().map(|claim| claim.to_bytes()).collect();
        self.store.save(&self.head, &[])
    }

    /// Its verdict counts only if the tables have proved whole.
    fn with_checker<T>(&self, signals: &Signals, check: impl FnOnce(&Checker) -> T) -> Result<T> {
        let context = self.solver.context(self.head.problem.clone());
        let verdict = check(&Checker {
            problem: &context.problem,
            tables: context.tables(),
            pool: &context.pool,
            spend: &|_| !signals.is_stopped(),
        });
        context.ensure_whole_tables().and(Ok(verdict))
    }

    /// Checks the results that have come in, and plans anew. The jobs to run next are those that lack
    /// a result, or else up to `most_jobs` new ones.
    ///
    /// A result that fails its check is an error. It is set aside, so its job is handed out again. If
    /// `signals` stop the step, the error's code is `Interrupted`.
    pub fn step(&mut self, most_jobs: usize, signals: &Signals) -> Result<CampaignStatus> {
        let mut jobs = Vec::new();
        let (mut planned, mut nodes_left) = (self.certified, 0.0);
        if planned.outcome().is_none() {
            jobs = self.fold_results(signals)?;
            let mut plan =
                self.top.plan(&self.solver, &self.game, self.limits, self.head.floor, signals)?;
            if jobs.is_empty() {
                self.try_to_finish(&mut plan, signals)?;
                jobs = self.hand_out(&mut plan, most_jobs)?;
            } else if plan.leaves.is_empty() {
                jobs.clear();
            }
            self.certify(&plan)?;
            planned = self.head.problem.value_by(&plan.claims());
            nodes_left = plan.cost() * self.nodes_per_cost();
        }
        let value = self.certified;
        Ok(CampaignStatus {
            value,
            planned,
            certificate: (value != Value::UNKNOWN).then(|| self.certificate_path()),
            jobs_done: self.results.len(),
            nodes: self.results.values().map(|checked| checked.nodes).sum(),
            nodes_left,
            jobs,
        })
    }

    fn certificate_path(&self) -> PathBuf {
        self.folder.join(CERTIFICATE)
    }

    fn try_to_finish(&self, plan: &mut Plan, signals: &Signals) -> Result<()> {
        let CampaignLimits { job_nodes, memory_mb } = self.limits;
        let nodes_left = plan.cost() * self.nodes_per_cost();
        if plan.leaves.is_empty() || nodes_left >= LAST_SHARE * job_nodes as f64 {
            return Ok(());
        }
        let nodes = job_nodes.min((LAST_OVERRUN * nodes_left).max(LEAST_LAST_NODES) as u64);
        let context = self.solver.context(self.head.problem.clone());
        if let Some(parts) = self.top.finish(plan, &context, nodes, memory_mb, signals)? {
            *plan = Plan { parts, leaves: Vec::new(), notes: Vec::new(), ..*plan };
        }
        Ok(())
    }

    /// Writes the certificate anew, if the plan has proved all that it has and more.
    fn certify(&mut self, plan: &Plan) -> Result<()> {
        let is_lemma = |claim, state| self.top.lemmas.contains_key(&Name { claim, state });
        let is_proved = |part: &&Part| part.assumptions.iter().all(|&it| is_lemma(part.claim, it));
        let proved = Vec::from_iter(plan.parts.iter().filter(is_proved));
        let claims = Vec::from_iter(proved.iter().map(|part| part.claim));
        let value = self.head.problem.value_by(&claims);
        if value != self.certified && value.and(self.certified) == value {
            self.write_certificate(&proved, &claims)?;
            self.note_certified(&claims)?;
        }
        Ok(())
    }

    /// `None` if its file is gone or damaged.
    fn job_at(&self, path: &Path) -> Result<Option<Job>> {
        match Job::open(path) {
            Ok(job) => {
                ensure_same(&job.problem, &self.head.problem).within(path).and(Ok(Some(job)))
            }
            Err(cause) if cause.code() == Code::Damaged || !path.exists() => Ok(None),
            Err(cause) => Err(cause),
        }
    }

    /// Gives the jobs that have no result. One whose file is gone or damaged is dropped, and the plan finds
    /// its leaves again.
    fn fold_results(&mut self, signals: &Signals) -> Result<Vec<PathBuf>> {
        let mut unfinished = Vec::new();
        for job in 1..=self.head.jobs_handed_out {
            let path = job_path(&self.folder, job);
            match (Job::result_path(&path).exists(), self.results.contains_key(&job)) {
                (true, false) => self.fold(job, signals)?,
                (true, true) => {}
                (false, _) => {
                    self.forget(job)?;
                    unfinished.extend(self.job_at(&path)?.and(Some(path)));
                }
            }
        }
        let lemmas = self
            .results
            .iter()
            .flat_map(|(&job, checked)| checked.proved.iter().map(move |&name| (name, job)));
        self.top.lemmas = lemmas.collect();
        Ok(unfinished)
    }

    fn fold(&mut self, number: u64, signals: &Signals) -> Result<()> {
        let path = job_path(&self.folder, number);
        let (job, result) = (self.job_at(&path)?, Job::result_path(&path));
        let verdict =
            self.with_checker(signals, |checker| check(job.as_ref(), &result, checker))?;
        let (checked, report) = verdict.or_else(|cause| Self::set_aside(&result, cause))?;
        let given_up = job.map_or(Vec::new(), |job| job.given_up(&report));
        let mut notes = Vec::from_iter(charge(&self.head.problem, &self.top.notes, &given_up));
        notes.extend(report.notes);
        self.store.save_with_result(&self.head, &notes, number, Some(&checked))?;
        self.top.notes.extend(notes);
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
        fs::rename(result, &aside).within(result)?;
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
        let table_pieces = plan.table_pieces;
        let (mut paths, mut first) = (Vec::new(), 0);
        while first < plan.leaves.len() && paths.len() < most_jobs {
            let leaves = plan.window(first, nodes as f64 / self.nodes_per_cost()).to_vec();
            first += leaves.len();
            head.jobs_handed_out += 1;
            let path = job_path(&self.folder, head.jobs_handed_out);
            let job = Job {
                problem: head.problem.clone(),
                table_pieces,
                nodes,
                floor: plan.floor,
                leaves,
            };
            OutFile::claim(&path)?.replace(to_line(&job))?;
            paths.push(path);
        }
        plan.notes.retain(|(name, note)| self.top.notes.get(name) != Some(note));
        self.store.save(&head, &plan.notes)?;
        self.top.notes.extend(plan.notes.drain(..));
        self.head = head;
        Ok(paths)
    }

    /// It has the parts of the jobs that `tops` rest on, and then those.
    fn write_certificate(&self, tops: &[&Part], claims: &[Claim]) -> Result<()> {
        let names = tops.iter().flat_map(|part| {
            part.assumptions.iter().map(|&state| Name { claim: part.claim, state })
        });
        let jobs: BTreeSet<u64> = names.map(|name| self.top.lemmas[&name]).collect();
        let mut out = OutFile::claim(&self.certificate_path())?;
        out.write(self.head.problem.to_bytes())?;
        for job in jobs {
            let (result, mut roots) =
                (Job::result_path(&job_path(&self.folder, job)), Roots::default());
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
        out.write(conclusion(claims))?;
        out.commit()
    }
}

fn job_path(folder: &Path, job: u64) -> PathBuf {
    folder.join("jobs").join(format!("{job:06}.job"))
}

fn ensure_same(own: &Problem, wanted: &Problem) -> Result<()> {
    let (variant, fen) = (own.variant, own.position().fen(own.variant));
    ensure!(own == wanted, OtherProblem, variant, fen);
    Ok(())
}

/// Makes the folder if need be. A new database starts from this, and so takes up the old results.
fn last_job_in(jobs: &Path) -> Result<u64> {
    fs::create_dir_all(jobs).within(jobs)?;
    let number = |file: fs::DirEntry| file.path().file_stem()?.to_str()?.parse::<u32>().ok();
    let numbers = fs::read_dir(jobs).within(jobs)?.flatten().filter_map(number);
    Ok(numbers.filter(|&number| number < MOST_JOBS).max().map_or(0, u64::from))
}

/// Without its database, a folder's other files still say what it is about.
fn problem_in(folder: &Path, last_job: u64) -> Option<Problem> {
    let job = (1..=last_job).find_map(|job| Job::open(&job_path(folder, job)).ok());
    let certified = || Problem::read(&mut File::open(folder.join(CERTIFICATE)).ok()?).ok();
    job.map(|job| job.problem).or_else(certified)
}
