//! `damka match`: plays Hub engines against each other.

mod endings;
mod engines;

use std::path::PathBuf;

use damka_arena::{Engine, Format, OpeningList, Openings, Results, Settings, Shard, Tournament};
use damka_board::Variant;
use damka_words::{Result, bail, phrase};
use indicatif::ProgressStyle;

use self::endings::EndingArgs;
use self::engines::EngineArgs;
use crate::arguments::{cores, misuse, thread_count, whole};
use crate::encoding::EncodingArgs;
use crate::input::Tally;
use crate::match_report;
use crate::opening_input::OpeningInput;
use crate::out_file::provenance;
use crate::output::{progress_bar, stopped_by_ctrl_c, tell, warn};

const DEFAULT_GAMES: u64 = 20;

const EXAMPLES: &str = "\
The engine settings apply to every engine, or with N: in front to engine N alone.
With no limit given, a move takes 0.1 seconds. The same command goes on with an unfinished match,
and a larger --games extends a finished one. A changed program or network makes another match.

Examples:
  damka match --games 20
  damka match --engine damka --engine ./other --clock 10+0.1 --games 200 --out results
  damka match --move-time 1:0.025 --move-time 2:0.1          time odds
  damka match --option 1:threads=2 --openings random --sprt 0,5";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// A Hub engine's command, run without a shell; Damka fills up to two
    #[arg(long, value_name = "CMD")]
    engine: Vec<String>,
    /// russian, brazilian, pool or english [default: that of the openings' file, or else russian]
    #[arg(long)]
    variant: Option<Variant>,
    /// Games for each two engines that meet [default: 20, or with --sprt until it decides]
    #[arg(long, value_name = "N", value_parser = whole::<u64>(1..=Settings::MAX_GAMES))]
    games: Option<u64>,
    /// The first engine meets each other one, instead of all meeting all
    #[arg(long)]
    gauntlet: bool,
    /// A file of FENs, move lists or PDN games; the suite balanced, unbalanced or sharp; or random
    /// for a new opening in every round
    #[arg(long, value_name = "FILE", default_value = "balanced")]
    openings: PathBuf,
    #[command(flatten)]
    encoding: EncodingArgs,
    /// Shuffles the openings, or chooses the random ones
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// The folder for the journal and the games [default: damka-match-XXXXXXXX, by the settings
    /// and the engines' files]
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
    engines: EngineArgs,
    #[command(flatten, next_help_heading = "Ending games and matches")]
    endings: EndingArgs,
}

impl Args {
    /// With the tally of their file, if they have one.
    fn openings(&self) -> Result<(Openings, Option<Tally>)> {
        let variant = self.variant.unwrap_or_default();
        if let Some(openings) = Openings::built_in(&self.openings, variant, self.seed) {
            return Ok((openings, None));
        }
        let mut list = OpeningList::default();
        let input = OpeningInput::open(&self.openings, self.variant, self.encoding.named())?;
        let tally = input.for_each_of_one_variant(|opening| list.push(&opening))?;
        Ok((list.shuffled(self.seed), Some(tally)))
    }

    fn settings(&self, openings: &Openings) -> Result<Settings> {
        let engines = self.engines.of_commands(&self.engine)?;
        let sprt = self.endings.sprt();
        if sprt.is_some() && (engines.len() > 2 || self.shard != Shard::WHOLE) {
            return Err(misuse(phrase!(SprtNeedsTwoEngines)));
        }
        let default_games = if sprt.is_some() { Settings::MAX_GAMES } else { DEFAULT_GAMES };
        Ok(Settings {
            variant: openings.variant,
            engines,
            format: if self.gauntlet { Format::Gauntlet } else { Format::RoundRobin },
            games: self.games.unwrap_or(default_games),
            seed: self.seed,
            openings: openings.checksum,
            adjudication: self.endings.adjudication(),
            sprt,
            margin: self.endings.margin,
            timeout: self.endings.timeout,
        })
    }
}

fn shard(text: &str) -> Result<Shard> {
    if let Some((index, count)) = text.split_once('/')
        && let Ok(index) = index.parse()
        && let Ok(count) = count.parse()
        && (1..=count).contains(&index)
    {
        return Ok(Shard { index, count });
    }
    bail!(NotAShard)
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let (openings, tally) = args.openings()?;
    let settings = args.settings(&openings)?;
    let tables = args.endings.open_tables(settings.variant)?;
    let signals = stopped_by_ctrl_c();
    let mut engines = Vec::new();
    for place in 0..settings.engines.len() {
        engines.push(Engine::check(&settings, place, &signals)?);
    }
    warn(engines.iter().filter_map(Engine::warning));

    let bar = progress_bar(1);
    // A match that has no set length shows only its score.
    if settings.games == Settings::MAX_GAMES {
        bar.set_style(ProgressStyle::with_template("{wide_msg}").expect("it is well formed"));
    }
    let show_progress = |results: &Results| {
        let llr = results.llr().map(|llr| format!(", LLR {llr:.2}")).unwrap_or_default();
        bar.set_length(results.planned());
        bar.set_position(results.games);
        bar.set_message(format!("{} games: {}{llr}", results.games, results.standings[0].stats));
    };
    let tournament = Tournament {
        settings: &settings,
        shard: args.shard,
        engines: &engines,
        openings: &openings,
        tables: tables.as_ref(),
        folder: args.out.as_deref(),
        provenance: &provenance("match"),
        concurrency: args.concurrency.unwrap_or_else(|| settings.default_concurrency(cores())),
        allow_forfeits: args.endings.allow_forfeits,
        signals: &signals,
        progress: &show_progress,
    };
    let summary = tournament.run()?;
    bar.finish_and_clear();

    match_report::print(&summary.results, args.json)?;
    summary.notices.iter().for_each(tell);
    summary.status?;
    tally.map_or(Ok(()), Tally::fail_if_any_unused)
}
