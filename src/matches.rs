use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use anyhow::{Result, bail, ensure};
use damka_arena::{
    Adjudication, Entrant, Format, Limit, Results, Run, ScoreRule, Settings, Shard, Sprt,
};
use damka_board::Variant;
use damka_endgame::Tables;
use damka_openings::{Opening, Suite};

use crate::arguments::{Misuse, TableArgs, amount, cores, report_problems, seconds, thread_count};
use crate::match_report;
use crate::output::{note, on_interrupt, progress_bar};

const EXAMPLES: &str =
    "The engine settings apply to every engine, or with N: in front to engine N alone.
With no limit given, a move takes 0.1 seconds. The same command goes on with an unfinished match.

Examples:
  damka match --games 20
  damka match --engine damka --engine ./other --clock 10+0.1 --games 200 --out results
  damka match --move-time 1:0.025 --move-time 2:0.1          time odds
  damka match --option 1:threads=2 --openings unbalanced --games 20000 --sprt 0,5";

/// A value for one engine, or for all.
#[derive(Clone)]
struct Scoped<T>(Option<usize>, T);

fn scoped<T>(
    parse: fn(&str) -> Result<T, String>,
) -> impl Fn(&str) -> Result<Scoped<T>, String> + Clone {
    move |text| match text.split_once(':').map(|(engine, rest)| (engine.parse(), rest)) {
        Some((Ok(engine), rest)) => Ok(Scoped(Some(engine), parse(rest)?)),
        _ => Ok(Scoped(None, parse(text)?)),
    }
}

/// The values for all engines, then those for this one.
fn for_engine<T: Clone>(values: &[Scoped<T>], engine: usize) -> impl DoubleEndedIterator<Item = T> {
    [None, Some(engine)]
        .into_iter()
        .flat_map(move |scope| values.iter().filter(move |it| it.0 == scope).map(|it| it.1.clone()))
}

fn option(text: &str) -> Result<(String, String), String> {
    text.split_once('=')
        .map(|(name, value)| (name.trim().to_owned(), value.to_owned()))
        .ok_or("expected NAME=VALUE".to_owned())
}

fn clock(text: &str) -> Result<(f64, f64), String> {
    let (time, increment) = text.split_once('+').unwrap_or((text, "0"));
    Some((amount(time)?, amount(increment)?))
        .filter(|it| it.0 + it.1 > 0.0)
        .ok_or("the clock has no time".to_owned())
}

fn count(text: &str) -> Result<u64, String> {
    text.parse()
        .ok()
        .filter(|it| (1..1 << 50).contains(it))
        .ok_or("expected a whole number above 0".to_owned())
}

fn shard(text: &str) -> Result<Shard, String> {
    let parts = text.split_once('/').and_then(|(index, count)| {
        Some(Shard { index: index.parse().ok()?, count: count.parse().ok()? })
    });
    parts
        .filter(|it| (1..=it.count).contains(&it.index))
        .ok_or("expected I/N, with I from 1 to N".to_owned())
}

fn hypotheses(text: &str) -> Result<(f64, f64), String> {
    let parts = text
        .split_once(',')
        .and_then(|(low, high)| Some((low.trim().parse().ok()?, high.trim().parse().ok()?)));
    parts
        .filter(|&(low, high)| -200.0 <= low && low < high && high <= 200.0)
        .ok_or("expected two rising numbers within 200, such as 0,5".to_owned())
}

fn chance(text: &str) -> Result<f64, String> {
    amount(text)
        .ok()
        .filter(|&it| it > 0.0 && it < 0.5)
        .ok_or("expected a number between 0 and 0.5".to_owned())
}

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// A Hub engine's command, run without a shell; Damka fills up to two
    #[arg(long, value_name = "CMD")]
    engine: Vec<String>,
    /// russian, brazilian, pool or english
    #[arg(long, default_value_t)]
    variant: Variant,
    /// Games for each two engines that meet
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = clap::value_parser!(u64).range(1..=100_000_000))]
    games: u64,
    /// The first engine meets each other one, instead of all meeting all
    #[arg(long)]
    gauntlet: bool,
    /// A file of FENs, move lists or PDN games, or a built-in suite: balanced or unbalanced
    #[arg(long, value_name = "FILE", default_value = "balanced")]
    openings: PathBuf,
    /// Shuffles the openings
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// The folder for the journal and the games [default: damka-match-XXXXXXXX, by the settings]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Games at once [default: as many as the cores allow]
    #[arg(long, value_name = "N", value_parser = thread_count())]
    concurrency: Option<usize>,
    /// Play only share I of N, from 1; `damka report` adds the shares up
    #[arg(long, value_name = "I/N", default_value = "1/1", value_parser = shard)]
    shard: Shard,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten, next_help_heading = "Engine settings")]
    entrants: EntrantArgs,
    #[command(flatten, next_help_heading = "Ending games and matches")]
    endings: EndingArgs,
}

#[derive(clap::Args)]
struct EntrantArgs {
    /// Seconds for each move
    #[arg(long, value_name = "[N:]S", value_parser = scoped(seconds))]
    move_time: Vec<Scoped<f64>>,
    /// Seconds for the game, and seconds added for each move
    #[arg(long, value_name = "[N:]S+INC", value_parser = scoped(clock))]
    clock: Vec<Scoped<(f64, f64)>>,
    /// Nodes for each move
    #[arg(long, value_name = "[N:]COUNT", value_parser = scoped(count))]
    nodes: Vec<Scoped<u64>>,
    /// Plies for each move
    #[arg(long, value_name = "[N:]PLIES", value_parser = scoped(count))]
    depth: Vec<Scoped<u64>>,
    /// A Hub parameter; book is off unless it is set here
    #[arg(long, value_name = "[N:]NAME=VALUE", value_parser = scoped(option))]
    option: Vec<Scoped<(String, String)>>,
    /// The name in the results; without N:, for the engines in order
    #[arg(long, value_name = "[N:]NAME", value_parser = scoped(|name| Ok(name.to_owned())))]
    name: Vec<Scoped<String>>,
}

#[derive(clap::Args)]
struct EndingArgs {
    /// Stop once the first engine is shown to be ELO1 rather than ELO0 better, or not (normalised Elo)
    #[arg(long, value_name = "ELO0,ELO1", value_parser = hypotheses, allow_hyphen_values = true)]
    sprt: Option<(f64, f64)>,
    /// The SPRT's chance of passing a change that is only ELO0 better
    #[arg(long, default_value_t = 0.05, value_parser = chance)]
    alpha: f64,
    /// The SPRT's chance of failing a change that is ELO1 better
    #[arg(long, default_value_t = 0.05, value_parser = chance)]
    beta: f64,
    /// Adjudicate a win when both engines' scores pass this many men for 3 moves each
    #[arg(long, value_name = "MEN", value_parser = amount)]
    win_score: Option<f64>,
    /// Adjudicate a draw when both scores stay within this many men for 6 moves each, from ply 40
    #[arg(long, value_name = "MEN", value_parser = amount)]
    draw_score: Option<f64>,
    /// Adjudicate a draw after this many plies
    #[arg(long, value_name = "N")]
    max_plies: Option<usize>,
    /// Adjudicate by the endgame tables from this many pieces
    #[arg(long, value_name = "PIECES", value_parser = clap::value_parser!(u32).range(2..))]
    adjudicate_tables: Option<u32>,
    #[command(flatten)]
    tables: TableArgs,
    /// Seconds by which an engine may overstep its time
    #[arg(long, value_name = "S", default_value_t = 0.2, value_parser = amount)]
    margin: f64,
    /// Seconds until an engine counts as hung, where no time limit runs
    #[arg(long, value_name = "S", default_value_t = 60.0, value_parser = seconds)]
    timeout: f64,
}

impl EntrantArgs {
    fn entrants(&self, commands: &[String]) -> Result<Vec<Entrant>> {
        fn scopes<T>(values: &[Scoped<T>]) -> Vec<usize> {
            values.iter().filter_map(|it| it.0).collect()
        }
        let count = commands.len().max(2);
        let named = [
            scopes(&self.move_time),
            scopes(&self.clock),
            scopes(&self.nodes),
            scopes(&self.depth),
            scopes(&self.option),
            scopes(&self.name),
        ];
        if let Some(engine) =
            named.concat().into_iter().find(|engine| !(1..=count).contains(engine))
        {
            bail!(Misuse(format!(
                "a setting is for engine {engine}, but the engines are 1 to {count}"
            )));
        }
        if commands.iter().any(|command| command.trim().is_empty()) {
            bail!(Misuse("--engine needs a command".to_owned()));
        }
        Ok((1..=count)
            .map(|engine| {
                self.entrant(engine, commands.get(engine - 1).cloned().unwrap_or_default())
            })
            .collect())
    }

    fn entrant(&self, engine: usize, command: String) -> Entrant {
        let limit = Limit {
            clock: for_engine(&self.clock, engine).next_back(),
            move_time: for_engine(&self.move_time, engine).next_back(),
            nodes: for_engine(&self.nodes, engine).next_back(),
            depth: for_engine(&self.depth, engine).next_back().map(|depth| depth.min(1000) as u32),
        };
        let in_order = self.name.iter().filter(|it| it.0.is_none()).nth(engine - 1);
        Entrant {
            command,
            name: self
                .name
                .iter()
                .rfind(|it| it.0 == Some(engine))
                .or(in_order)
                .map(|it| it.1.clone()),
            options: for_engine(&self.option, engine).collect(),
            limit: if limit == Limit::default() {
                Limit { move_time: Some(0.1), ..limit }
            } else {
                limit
            },
        }
    }
}

impl Args {
    fn openings(&self) -> Result<Vec<Opening>> {
        let openings = match self.openings.to_str() {
            Some("balanced") => Suite::Balanced.openings(self.variant),
            Some("unbalanced") => Suite::Unbalanced.openings(self.variant),
            _ => damka_openings::read_openings(&self.openings, self.variant)?,
        };
        if let Some((place, ending)) = openings
            .iter()
            .enumerate()
            .find_map(|(place, it)| Some((place, crate::diagram::ending(&it.game)?)))
        {
            bail!("{}: opening {} cannot be played. {ending}", self.openings.display(), place + 1);
        }
        Ok(openings)
    }

    fn settings(&self, openings: &[Opening]) -> Result<Settings> {
        let (engines, endings) = (self.entrants.entrants(&self.engine)?, &self.endings);
        if endings.sprt.is_some() && (engines.len() > 2 || self.shard.count > 1) {
            bail!(Misuse("--sprt is for two engines and one shard".to_owned()));
        }
        Ok(Settings {
            variant: self.variant,
            engines,
            format: if self.gauntlet { Format::Gauntlet } else { Format::RoundRobin },
            games: self.games,
            seed: self.seed,
            openings: damka_arena::fingerprint(openings),
            adjudication: Adjudication {
                win: endings.win_score.map(|men| ScoreRule { men, moves: 3, after_plies: 0 }),
                draw: endings.draw_score.map(|men| ScoreRule { men, moves: 6, after_plies: 40 }),
                max_plies: endings.max_plies,
                tables: endings.adjudicate_tables,
            },
            sprt: endings.sprt.map(|(elo0, elo1)| Sprt {
                elo0,
                elo1,
                alpha: endings.alpha,
                beta: endings.beta,
            }),
            margin: endings.margin,
            timeout: endings.timeout,
        })
    }

    fn tables(&self, pieces: u32) -> Result<Tables> {
        let tables = Tables::open_up_to(&self.endings.tables.folder()?, self.variant, pieces);
        ensure!(
            tables.pieces() == pieces,
            "--adjudicate-tables needs `damka endgame build --variant {} --pieces {pieces}` first",
            self.variant
        );
        report_problems(&tables);
        Ok(tables)
    }
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let openings = args.openings()?;
    let settings = args.settings(&openings)?;
    let tables = settings.adjudication.tables.map(|pieces| args.tables(pieces)).transpose()?;
    let folder = args.out.clone().unwrap_or_else(|| settings.default_folder(args.shard).into());
    let threads = settings
        .engines
        .iter()
        .flat_map(|it| &it.options)
        .filter(|it| it.0 == "threads")
        .filter_map(|it| it.1.parse().ok());
    let concurrency = args.concurrency.unwrap_or((cores() / threads.fold(1, usize::max)).max(1));

    let (stop, bar) = (Arc::new(AtomicBool::new(false)), progress_bar(1));
    let stopper = stop.clone();
    on_interrupt(move || stopper.store(true, Relaxed))?;
    let progress = |results: &Results, planned: u64| {
        bar.set_length(planned);
        bar.set_position(results.games);
        bar.set_message(match_report::progress_line(results));
    };
    let run = Run {
        folder: &folder,
        openings: &openings,
        shard: args.shard,
        concurrency,
        tables: tables.as_ref(),
        stop,
        progress: &progress,
    };
    let results = damka_arena::run(&settings, &run)?;
    let finished = bar.length() == Some(results.games) || results.decision().is_some();
    bar.finish_and_clear();
    match_report::print(&results, args.json)?;
    note!("The games are in {}.", folder.join("games.pdn").display());
    ensure!(finished, "interrupted; the same command goes on from here");
    Ok(())
}
