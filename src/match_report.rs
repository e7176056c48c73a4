//! `damka report`: prints the results of a match, as `damka match` also does when it ends.

use std::path::PathBuf;

use damka_arena::{Decision, Elo, Pairing, Results, Settings, Sprt, Standing, Stats};
use damka_words::{Result, phrase};
use serde::Serialize;
use serde_json::{Value, json};

use crate::out_file::provenance;
use crate::output::{even_if_unread, printable, say, tell};

const NAME_HEADING: &str = "engine";
const OTHER_HEADINGS: &str = "  wins  draws losses      Elo        95% interval   s/move  forfeits";

#[derive(clap::Args)]
#[command(after_help = "Example:\n  damka report results/shard-* --pdn all.pdn")]
pub(crate) struct Args {
    /// The folders that `damka match --out` wrote
    #[arg(required = true, value_name = "DIR")]
    folders: Vec<PathBuf>,
    /// Also write all the games to this file
    #[arg(long, value_name = "FILE")]
    pdn: Option<PathBuf>,
    /// Accept the results of an engine that keeps failing
    #[arg(long)]
    allow_forfeits: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let provenance = provenance("report").reading(&args.folders);
    let pdn = args.pdn.as_deref().map(|path| (path, &provenance));
    let results = damka_arena::merge(&args.folders, pdn)?;
    let has_set_length = results.settings.games < Settings::MAX_GAMES;
    if has_set_length && !results.is_finished() {
        tell(phrase!(PartOfMatch, games = results.games, planned = results.planned()));
    }
    print(&results, args.json)?;
    results.check_forfeits(args.allow_forfeits, true)
}

/// The exit status still has to say whether the results can be trusted, even if nobody reads them.
pub(crate) fn print(results: &Results, as_json: bool) -> Result<()> {
    even_if_unread(if as_json { print_json(results) } else { print_text(results) })
}

/// An engine's results, and `more` fields, which prevail.
fn with_stats(stats: Stats, more: Value) -> Value {
    #[derive(Serialize)]
    struct Fields {
        #[serde(flatten)]
        stats: Stats,
        #[serde(flatten)]
        elo: Elo,
        #[serde(flatten)]
        more: Value,
    }
    json!(Fields { stats, elo: stats.elo(), more })
}

fn print_json(results: &Results) -> Result<()> {
    let standings = &results.standings;
    let engine = |standing: &Standing| {
        let fields = json!({
            "name": standing.name,
            "forfeits": standing.forfeited_games(),
            "forfeits_by_cause": standing.forfeits,
            "mean_move_seconds": standing.mean_move_seconds(),
        });
        with_stats(standing.stats, fields)
    };
    let fields = json!({
        "games": results.games,
        "repeats": results.pairings.iter().map(|pairing| pairing.stats.repeats).sum::<u64>(),
        "forfeits": Vec::from_iter(standings.iter().map(Standing::forfeited_games)),
        "mean_move_seconds": Vec::from_iter(standings.iter().map(Standing::mean_move_seconds)),
        "engines": Vec::from_iter(standings.iter().map(engine)),
        "sprt": results.llr().map(|llr| json!({ "llr": llr, "decision": results.decision() })),
    });
    say!("{}", with_controls_escaped(&with_stats(standings[0].stats, fields).to_string()))
}

/// JSON need not escape the control characters from U+007F on, but a terminal obeys them.
fn with_controls_escaped(json: &str) -> String {
    let mut escaped = String::new();
    for letter in json.chars() {
        if letter.is_control() {
            escaped += &format!("\\u{:04x}", u32::from(letter));
        } else {
            escaped.push(letter);
        }
    }
    escaped
}

fn print_text(results: &Results) -> Result<()> {
    let mut names = Vec::new();
    let mut width = NAME_HEADING.len();
    for Standing { name, .. } in &results.standings {
        names.push(printable(name));
        width = width.max(name.chars().count());
    }

    say!("{NAME_HEADING:width$} {OTHER_HEADINGS}")?;
    for (name, standing) in names.iter().zip(&results.standings) {
        say!("{name:width$} {}", standing_columns(standing))?;
    }
    for &Pairing { engines: [first, second], stats } in &results.pairings {
        let Stats { pairs, repeats, .. } = stats;
        say!("\n{} against {}: {stats}", names[first], names[second])?;
        say!("  pairs with 0, 1/2, 1, 3/2 and 2 points: {pairs:?}")?;
        if repeats > 0 {
            say!(
                "  pairs that repeat one of those, and are left out of the statistics: {repeats}"
            )?;
        }
    }
    results.settings.sprt.map_or(Ok(()), |sprt| print_sprt(sprt, results))
}

fn print_sprt(sprt: Sprt, results: &Results) -> Result<()> {
    let Sprt { elo0, elo1, .. } = sprt;
    let llr = sprt.llr(results.standings[0].stats.pairs);
    let [lower, upper] = [Decision::H0, Decision::H1].map(|decision| sprt.bound(decision));
    let verdict = match results.decision() {
        Some(Decision::H1) => "H1 accepted: the first engine passes",
        Some(Decision::H0) => "H0 accepted: the first engine fails",
        None if results.bound_reached().is_some() => "no verdict: it rests on forfeits",
        None => "undecided",
    };
    say!("SPRT [{elo0}, {elo1}]: LLR {llr:.2} ({lower:.2}, {upper:.2}), {verdict}")
}

/// What stands under [`OTHER_HEADINGS`].
fn standing_columns(standing: &Standing) -> String {
    let Stats { wins, draws, losses, .. } = standing.stats;
    let Elo { elo, elo_low, elo_high } = standing.stats.elo();
    let seconds = standing.mean_move_seconds();
    let count = |(kind, count): (&String, _)| format!("{count} {}", printable(kind));
    let counts: Vec<String> = standing.forfeits.iter().map(count).collect();
    let forfeits = if counts.is_empty() { "none".to_owned() } else { counts.join(", ") };
    format!(
        "{wins:>6} {draws:>6} {losses:>6} {elo:>+8.1} {elo_low:>+8.1} to {elo_high:>+7.1} \
         {seconds:>8.4}  {forfeits}"
    )
}
