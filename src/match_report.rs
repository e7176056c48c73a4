use std::path::PathBuf;

use anyhow::Result;
use damka_arena::{Decision, Elo, Results, Standing, Tally};
use serde_json::{Value, json};

use crate::output::{note, printable, say};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  damka report results/shard-* --pdn all.pdn")]
pub(crate) struct Args {
    /// The folders that `damka match --out` wrote
    #[arg(required = true, value_name = "DIR")]
    folders: Vec<PathBuf>,
    /// Also write all the games to this file
    #[arg(long, value_name = "FILE")]
    pdn: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let results = damka_arena::merge(&args.folders[0], &args.folders[1..], args.pdn.as_deref())?;
    if results.games < results.planned() && results.decision().is_none() {
        note!("These folders hold {} of the match's {} games.", results.games, results.planned());
    }
    print(&results, args.json)
}

fn first_tally(results: &Results) -> Tally {
    results.standings.first().map(|it| it.tally).unwrap_or_default()
}

pub(crate) fn progress_line(results: &Results) -> String {
    let tally = first_tally(results);
    let llr = results.settings.sprt.map(|sprt| format!(", LLR {:.2}", sprt.llr(tally.pairs)));
    format!("{} games: {tally}{}", results.games, llr.unwrap_or_default())
}

pub(crate) fn print(results: &Results, json: bool) -> Result<()> {
    if json {
        return say!("{}", to_json(results));
    }
    let names: Vec<String> = results.standings.iter().map(|it| printable(&it.name)).collect();
    let width = names.iter().map(|name| name.chars().count()).fold(6, usize::max);
    say!(
        "{:width$}   wins  draws losses      Elo        95% interval   s/move  forfeits",
        "engine"
    )?;
    for (name, standing) in names.iter().zip(&results.standings) {
        let (Tally { wins, draws, losses, .. }, Elo { elo, elo_low, elo_high }) =
            (standing.tally, standing.tally.elo());
        let causes: Vec<String> = standing
            .forfeits
            .iter()
            .map(|(cause, count)| format!("{count} {}", printable(cause)))
            .collect();
        let (forfeits, seconds) = (
            if causes.is_empty() { "none".to_owned() } else { causes.join(", ") },
            standing.mean_move_seconds(),
        );
        say!(
            "{name:width$} {wins:>6} {draws:>6} {losses:>6} {elo:>+8.1} {elo_low:>+8.1} to {elo_high:>+7.1} {seconds:>8.4}  {forfeits}"
        )?;
    }
    for ([first, second], tally) in &results.pairings {
        say!(
            "\n{} against {}: {tally}\n  pairs with 0, 1/2, 1, 3/2 and 2 points: {:?}",
            names[*first],
            names[*second],
            tally.pairs
        )?;
    }
    let Some(sprt) = results.settings.sprt else { return Ok(()) };
    let verdict = match results.decision() {
        Some(Decision::H1) => "H1 accepted: the first engine passes",
        Some(Decision::H0) => "H0 accepted: the first engine fails",
        None => "undecided",
    };
    let ((low, high), llr) = (sprt.bounds(), sprt.llr(first_tally(results).pairs));
    say!("SPRT [{}, {}]: LLR {llr:.2} ({low:.2}, {high:.2}), {verdict}", sprt.elo0, sprt.elo1)
}

fn tally_json(tally: &Tally) -> Value {
    let (Tally { wins, draws, losses, pairs }, Elo { elo, elo_low, elo_high }) =
        (tally, tally.elo());
    json!({ "wins": wins, "draws": draws, "losses": losses, "pairs": pairs, "elo": elo, "elo_low": elo_low, "elo_high": elo_high })
}

fn to_json(results: &Results) -> Value {
    let forfeits = |standing: &Standing| standing.forfeits.values().sum::<u64>();
    let engine = |standing: &Standing| {
        let mut engine = tally_json(&standing.tally);
        engine["name"] = json!(standing.name);
        engine["forfeits"] = json!(forfeits(standing));
        engine["forfeits_by_cause"] = json!(standing.forfeits);
        engine["mean_move_seconds"] = json!(standing.mean_move_seconds());
        engine
    };
    let tally = first_tally(results);
    let mut whole = tally_json(&tally);
    whole["games"] = json!(results.games);
    whole["forfeits"] = results.standings.iter().map(forfeits).collect();
    whole["mean_move_seconds"] =
        results.standings.iter().map(Standing::mean_move_seconds).collect();
    whole["engines"] = results.standings.iter().map(engine).collect();
    whole["sprt"] = json!(
        results
            .settings
            .sprt
            .map(|sprt| json!({ "llr": sprt.llr(tally.pairs), "decision": results.decision() }))
    );
    whole
}
