//! `damka prove`

mod print;

use std::path::{Path, PathBuf};
use std::time::Duration;

use damka_player::{Game, Signals, Variant};
use damka_solver::{Campaign, CampaignLimits, CampaignStatus, Job, Solver};
use damka_words::{Code, Result, error, phrase};

use crate::arguments::{
    PositionArgs, TableArgs, cores, megabytes, report_problems, seconds, thread_count, whole,
};
use crate::output::{progress_bar, stopped_by_ctrl_c, tell};

/// A job of so many nodes for each megabyte seldom fills its memory.
const JOB_NODES_PER_MB: u64 = 200_000;
const BAR_STEPS: u64 = 1000;

const EXAMPLES: &str = "Stop it at any moment, and the same command goes on.

Examples:
  damka prove --moves \"c3-d4 b6-c5 d4:b6 a7:c5\" --estimate
  damka prove W:Wa3,c3,e3,h2:Bb6,d6,f6,h8 --dir proof --job-nodes 20000
  damka-check proof/proof.cert";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, group = clap::ArgGroup::new("mode").required(true))]
pub(crate) struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// The folder that keeps the proof
    #[arg(long, value_name = "DIR", group = "mode")]
    dir: Option<PathBuf>,
    /// Only estimate the work, by sampling the proof
    #[arg(long, group = "mode")]
    estimate: bool,
    /// The seconds for which --estimate samples [default: 60]
    #[arg(long, value_name = "S", value_parser = seconds, conflicts_with_all = ["dir", "job"])]
    time: Option<f64>,
    /// Check the results in --dir, and list jobs for other processes: up to N new ones
    #[arg(long, value_name = "N", value_parser = whole::<usize>(1..=1_000_000))]
    #[arg(conflicts_with_all = ["estimate", "job"])]
    hand_out: Option<usize>,
    /// Run one of those jobs, and write its result beside its file
    #[arg(long, value_name = "FILE", group = "mode")]
    #[arg(conflicts_with_all = ["fen", "moves", "variant", "job_nodes", "json"])]
    job: Option<PathBuf>,
    /// The nodes of a job [default: 200,000 for each megabyte of --hash]
    #[arg(long, value_name = "N", value_parser = whole::<u64>(1000..=u64::MAX))]
    job_nodes: Option<u64>,
    /// Threads [default: all cores]
    #[arg(long, value_name = "N", value_parser = thread_count())]
    threads: Option<usize>,
    /// The most megabytes for a job, and for the top of the proof
    #[arg(long, value_name = "MB", default_value_t = 1024, value_parser = megabytes())]
    hash: usize,
    #[command(flatten)]
    tables: TableArgs,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let signals = &stopped_by_ctrl_c();
    if let Some(path) = &args.job {
        let job = Job::open(path)?;
        return args.with_solver(job.variant(), |solver| args.run_job(&job, path, solver, signals));
    }
    let game = &args.position.game()?;
    args.with_solver(game.variant(), |solver| match &args.dir {
        Some(folder) => args.prove(folder, game, solver, signals),
        None => {
            let time = Duration::from_secs_f64(args.time.unwrap_or(60.0));
            print::estimate(
                game,
                &solver.estimate(game, args.limits(), time, signals)?,
                solver,
                args.json,
            )
        }
    })
}

impl Args {
    fn limits(&self) -> CampaignLimits {
        let job_nodes = self.job_nodes.unwrap_or(JOB_NODES_PER_MB * self.hash as u64);
        CampaignLimits { job_nodes, memory_mb: self.hash }
    }

    /// A table's damage may come to light only in the work, and may be why that has failed.
    fn with_solver(
        &self,
        variant: Variant,
        work: impl FnOnce(&Solver) -> Result<()>,
    ) -> Result<()> {
        let tables = self.tables.tables()?.open(variant);
        report_problems(&tables);
        let threads = self.threads.unwrap_or_else(cores);
        let outcome = work(&Solver { tables: Some(tables.clone()), network: None, threads });
        report_problems(&tables);
        outcome
    }

    fn prove(&self, folder: &Path, game: &Game, solver: &Solver, signals: &Signals) -> Result<()> {
        // A damaged database can make redb panic, which comes back as an error with better words.
        let hook = std::panic::take_hook();
        std::panic::set_hook(Box::new(|_| {}));
        let campaign = Campaign::open(folder, game, solver.clone(), self.limits(), signals);
        std::panic::set_hook(hook);
        let status = campaign.and_then(|mut campaign| match self.hand_out {
            Some(most_jobs) => campaign.step(most_jobs, signals),
            None => self.run_all_jobs(&mut campaign, solver, signals),
        });
        let stopped = |cause: damka_words::Error| {
            if cause.code() == Code::Interrupted { error!(ProofStopped) } else { cause }
        };
        print::status(game, &status.map_err(stopped)?, self.json)
    }

    fn run_all_jobs(
        &self,
        campaign: &mut Campaign,
        solver: &Solver,
        signals: &Signals,
    ) -> Result<CampaignStatus> {
        loop {
            let status = campaign.step(1, signals)?;
            let Some(path) = status.jobs.first() else { return Ok(status) };
            let [nodes, left] = [status.nodes as f64, status.nodes_left].map(print::count);
            let value = status.value.to_string().replace(' ', "-");
            tell(phrase!(ProofProgress, value, jobs = status.jobs_done, nodes, left));
            self.run_job(&Job::open(path)?, path, solver, signals)?;
        }
    }

    fn run_job(&self, job: &Job, path: &Path, solver: &Solver, signals: &Signals) -> Result<()> {
        let bar = progress_bar(BAR_STEPS);
        let show = |share: f64| {
            let steps = (share * BAR_STEPS as f64) as u64;
            if steps > bar.position() {
                bar.set_position(steps);
            }
        };
        job.run(&Job::result_path(path), solver, self.hash, signals, &show)
    }
}
