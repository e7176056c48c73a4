//! `damka solve`

mod print;
mod record;

use std::path::{Path, PathBuf};
use std::time::Duration;

use damka_files::OutFile;
use damka_player::{Game, Signals, Solution, SolveLimits, SolveProgress, TableFolder, Value};
use damka_solver::Solver;
use damka_words::{Result, ensure, phrase};

use crate::arguments::{
    PositionArgs, TableArgs, cores, megabytes, report_problems, seconds, thread_count, whole,
};
use crate::describe;
use crate::encoding::EncodingArgs;
use crate::opening_input::OpeningInput;
use crate::out_file::{claim, provenance};
use crate::output::{progress_bar, say, say_json, stopped_by_ctrl_c, warn};
use crate::pdn_style::StyleArgs;

const EXAMPLES: &str = "Ctrl-C prints what has been proved so far.

Examples:
  damka solve W:We1,f2,b4,b6,d6,c7:BKa1,Kc1,b2,f4,e5,b8 --out solution.pdn
  damka solve W:Wa3,c3,e3,h2:Bb6,d6,f6,h8 --certificate draw.cert
  damka solve --batch compositions.txt --time 10 --thorough";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("encoding", |encoding| encoding.requires("batch")))]
pub(crate) struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// Solve each FEN, move list or PDN game of a file; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with_all = ["fen", "moves"])]
    batch: Option<PathBuf>,
    #[command(flatten)]
    encoding: EncodingArgs,
    /// The most seconds for each position
    #[arg(long, value_name = "S", default_value_t = 60.0, value_parser = seconds)]
    time: f64,
    /// The most nodes for each position
    #[arg(long, value_name = "N", value_parser = whole::<u64>(1..=u64::MAX))]
    nodes: Option<u64>,
    /// After the proof, spend the rest of the time on the quickest win, duals and other moves
    #[arg(long)]
    thorough: bool,
    /// Threads [default: all cores, or one with --nodes, to make the result repeatable]
    #[arg(long, value_name = "N", value_parser = thread_count())]
    threads: Option<usize>,
    /// The most megabytes for proofs, which are taken only as needed
    #[arg(long, value_name = "MB", default_value_t = 1024, value_parser = megabytes())]
    hash: usize,
    #[command(flatten)]
    tables: TableArgs,
    /// Write each solution to this file, as PDN with variations
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Write the proof to this file, for damka-check and for --certificate of other commands
    #[arg(long, value_name = "FILE", conflicts_with = "batch")]
    certificate: Option<PathBuf>,
    #[command(flatten)]
    style: StyleArgs,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    match &args.batch {
        Some(path) => solve_batch(args, path),
        None => solve_one(args),
    }
}

fn solve_one(args: &Args) -> Result<()> {
    let game = args.position.game()?;
    let mut out = args.out_file()?;
    let certificate = args.certificate.as_deref().map(|path| {
        ensure!(!out.as_ref().is_some_and(|out| out.covers(path)), CertificateIsPdn);
        claim(path, &[])
    });
    let certificate = certificate.transpose()?;
    let tables = args.tables.tables()?;
    let signals = stopped_by_ctrl_c();
    if !args.json {
        say!("{}\n", describe::diagram(&game))?;
    }
    let solution = args.solve(&tables, &game, &signals, certificate)?;
    if let Some(out) = &mut out {
        out.write(args.style.text(&record::of(&game, &solution)) + "\n")?;
        out.commit_as(&provenance("solve").with(game.fen()))?;
    }
    if args.json {
        return say_json(&solution);
    }
    print::solution(&game, &solution)
}

fn solve_batch(args: &Args, path: &Path) -> Result<()> {
    let positions = OpeningInput::open(path, args.position.variant, args.encoding.named())?;
    let mut out = args.out_file()?;
    let tables = args.tables.tables()?;
    let signals = stopped_by_ctrl_c();
    let tally = positions.for_each(&signals, |position| {
        let solution = args.solve(&tables, &position.problem(), &signals, None)?;
        if let Some(out) = &mut out {
            out.write(args.style.text(&record::of_problem(position, &solution)) + "\n")?;
        }
        print::batch_result(&solution, &position.name, args.json)
    })?;
    if let Some(mut out) = out.filter(|_| tally.used > 0) {
        let has_faults = signals.is_stopped() || !tally.is_whole();
        out.commit_as(&provenance("solve --batch").reading([path]).with_faults(has_faults))?;
    }
    ensure!(!signals.is_stopped(), BatchStopped);
    tally.fail_if_any_unused()
}

impl Args {
    fn out_file(&self) -> Result<Option<OutFile>> {
        self.out.as_deref().map(|path| claim(path, self.batch.as_slice())).transpose()
    }

    fn solve(
        &self,
        tables: &TableFolder,
        game: &Game,
        signals: &Signals,
        certificate: Option<OutFile>,
    ) -> Result<Solution> {
        let tables = tables.open(game.variant());
        report_problems(&tables);
        let threads = self.threads.unwrap_or(if self.nodes.is_some() { 1 } else { cores() });
        let solver = Solver { tables: Some(tables.clone()), network: None, threads };
        let time = Duration::from_secs_f64(self.time);
        let Self { nodes, thorough, .. } = *self;
        let limits = SolveLimits { time, memory_mb: self.hash, nodes, thorough };
        let bar = progress_bar(time.as_millis() as u64);
        let show = |so_far: SolveProgress| {
            let milliseconds = so_far.elapsed.as_millis() as u64;
            if milliseconds > bar.position() {
                bar.set_position(milliseconds);
                bar.set_message(format!("{} nodes; so far: {}", so_far.nodes, so_far.value));
            }
        };
        let solution = match certificate {
            Some(mut file) => {
                let (solution, certified) =
                    solver.certify(game, limits, signals, &show, &mut |bytes| file.write(bytes))?;
                bar.finish_and_clear();
                keep_certificate(file, game, certified, solution.value)?;
                solution
            }
            None => solver.solve_with(game, limits, signals, &show),
        };
        bar.finish_and_clear();
        report_problems(&tables);
        solution.unless_refused()
    }
}

/// An old file stays if nothing is proved.
fn keep_certificate(mut file: OutFile, game: &Game, certified: Value, solved: Value) -> Result<()> {
    let path = file.path().to_owned();
    if certified == Value::UNKNOWN {
        warn([phrase!(NoCertificate, path)]);
        return Ok(());
    }
    if certified != solved {
        warn([phrase!(HalfCertificate, path)]);
    }
    // Half a proof must not take the place of a whole one.
    file.commit_as(&provenance("solve --certificate").with(game.fen()).with(certified.to_string()))
}
