//! `damka report`: prints the results of a match, as `damka match` also does when it ends.

use std::path::PathBuf;

use damka_arena::{Decision, Elo, Report, Results, Settings, Sprt, Standing, Tally, Unearned};
use damka_words::{Error, Result};

use crate::out_file::author;
use crate::output::{even_if_unread, note, printable, say};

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
    let author = author("report").reading(&args.folders);
    let pdn = args.pdn.as_deref().map(|path| (path, &author));
    let results = damka_arena::merge(&args.folders[0], &args.folders[1..], pdn)?;
    let has_set_length = results.settings.games < Settings::MAX_GAMES;
    if has_set_length && !results.is_finished() {
        note!("These folders hold {} of the match's {} games.", results.games, results.planned);
    }
    print(&results, args.json)?;
    match results.unearned(args.allow_forfeits) {
        Some(unearned) => Err(unearned_error(&unearned, None)),
        None => Ok(()),
    }
}

/// The exit status still has to say whether the results are earned, even if nobody reads them.
pub(crate) fn print(results: &Results, as_json: bool) -> Result<()> {
    even_if_unread(if as_json { print_json(results) } else { print_text(results) })
}

/// `last_forfeit` is that of the engine that keeps failing.
pub(crate) fn unearned_error(unearned: &Unearned, last_forfeit: Option<&str>) -> Error {
    let mut message = unearned.to_string();
    if let Some(account) = last_forfeit {
        message += &format!("\n  The last was {account}");
    }
    if let Unearned::Failing { lost_on_time, .. } = unearned {
        if *lost_on_time {
            message += "\n  If it loses on time because the machine is busy, give the match a \
                        lower --concurrency, or start another with a larger --margin.";
        }
        message += "\n  --allow-forfeits counts any number of forfeits as losses.";
    }
    crate::untyped(message)
}

/// The text beside the progress bar.
pub(crate) fn progress_line(results: &Results) -> String {
    let score = format!("{} games: {}", results.games, results.first_tally());
    match results.llr() {
        Some(llr) => format!("{score}, LLR {llr:.2}"),
        None => score,
    }
}

fn print_json(results: &Results) -> Result<()> {
    // A `Value` prints its fields in alphabetical order.
    let json = serde_json::to_value(Report::new(results)).map_err(crate::untyped)?.to_string();
    say!("{}", with_controls_escaped(&json))
}

/// JSON need not escape the control characters from U+007F on, but a terminal obeys them.
fn with_controls_escaped(json: &str) -> String {
    let mut escaped = String::new();
    for letter in json.chars() {
        if letter.is_control() {
            escaped.push_str(&format!("\\u{:04x}", u32::from(letter)));
        } else {
            escaped.push(letter);
        }
    }
    escaped
}

fn print_text(results: &Results) -> Result<()> {
    let names: Vec<String> =
        results.standings.iter().map(|standing| printable(&standing.name)).collect();
    let width = names.iter().map(|name| name.chars().count()).fold(NAME_HEADING.len(), usize::max);
    say!("{NAME_HEADING:width$} {OTHER_HEADINGS}")?;
    for (name, standing) in names.iter().zip(&results.standings) {
        say!("{name:width$} {}", standing_columns(standing))?;
    }
    for pairing in &results.pairings {
        say!("\n{} against {}: {}", names[pairing.first], names[pairing.second], pairing.tally)?;
        say!("  pairs with 0, 1/2, 1, 3/2 and 2 points: {:?}", pairing.tally.pairs)?;
        let repeats = pairing.tally.repeats;
        if repeats > 0 {
            say!(
                "  pairs that repeat one of those, and are left out of the statistics: {repeats}"
            )?;
        }
    }
    if let Some(sprt) = &results.settings.sprt {
        say!("{}", sprt_line(sprt, results))?;
    }
    Ok(())
}

/// What stands under [`OTHER_HEADINGS`].
fn standing_columns(standing: &Standing) -> String {
    let Tally { wins, draws, losses, .. } = standing.tally;
    let Elo { elo, elo_low, elo_high } = standing.tally.elo();
    let seconds = standing.mean_move_seconds();
    let forfeits = forfeits(standing);
    format!(
        "{wins:>6} {draws:>6} {losses:>6} {elo:>+8.1} {elo_low:>+8.1} to {elo_high:>+7.1} \
         {seconds:>8.4}  {forfeits}"
    )
}

/// Such as `1 crash, 2 time`.
fn forfeits(standing: &Standing) -> String {
    if standing.forfeits.is_empty() {
        return "none".to_owned();
    }
    let counts: Vec<String> = standing
        .forfeits
        .iter()
        .map(|(offence, count)| format!("{count} {}", printable(offence)))
        .collect();
    counts.join(", ")
}

fn sprt_line(sprt: &Sprt, results: &Results) -> String {
    let Sprt { elo0, elo1, .. } = sprt;
    let llr = sprt.llr(results.first_tally().pairs);
    let lower = sprt.lower_bound();
    let upper = sprt.upper_bound();
    let verdict = match results.decision() {
        Some(Decision::H1) => "H1 accepted: the first engine passes",
        Some(Decision::H0) => "H0 accepted: the first engine fails",
        None if llr <= lower || llr >= upper => "no verdict: it rests on forfeits",
        None => "undecided",
    };
    format!("SPRT [{elo0}, {elo1}]: LLR {llr:.2} ({lower:.2}, {upper:.2}), {verdict}")
}
