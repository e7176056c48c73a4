use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail};
use damka_board::{Game, Status};
use damka_endgame::Advice;
use damka_engine::{Engine, Line, MAX_HASH_MB, Report, Signals};
use serde_json::{Value, json};

use crate::arguments::{LimitArgs, PositionArgs, TableArgs, cores, report_problems, thread_count};
use crate::diagram::{diagram, ending};
use crate::output::{on_interrupt, printable, say};

const EXAMPLES: &str =
    "With no limit given, a position gets 3 seconds. Ctrl-C prints the best move so far.

Examples:
  damka analyze --moves \"c3-d4 f6-e5\" --lines 3
  damka analyze \"B:W18,K32:B14,K1\" --variant english --depth 20 --json
  damka analyze --pdn games.pdn --game 3 --move 17...
  damka analyze --batch positions.txt --time 0.5";
/// The plies of a line that a row shows.
const SHOWN_PLIES: usize = 10;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// Take the position from a file of games
    #[arg(long, value_name = "FILE", conflicts_with_all = ["fen", "batch"])]
    pdn: Option<PathBuf>,
    /// The game in that file, from 1
    #[arg(long, value_name = "N", requires = "pdn", value_parser = clap::value_parser!(u32).range(1..))]
    game: Option<u32>,
    /// The position before this move: 17, or 17... for the reply [default: the last position]
    #[arg(long = "move", value_name = "N", requires = "pdn")]
    move_number: Option<String>,
    /// Analyse each FEN or move list of a file, a line each
    #[arg(long, value_name = "FILE", conflicts_with_all = ["fen", "moves"])]
    batch: Option<PathBuf>,
    #[command(flatten)]
    limits: LimitArgs,
    /// Threads [default: all cores, or one with --depth or --nodes, which makes the result repeatable]
    #[arg(long, value_name = "N", value_parser = thread_count())]
    threads: Option<usize>,
    /// Megabytes of transposition table
    #[arg(long, value_name = "MB", default_value_t = 64, value_parser = clap::value_parser!(u32).range(1..=MAX_HASH_MB as i64))]
    hash: u32,
    /// How many of the best moves to show
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    lines: u32,
    #[command(flatten)]
    tables: TableArgs,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let games: Vec<(String, Game)> = match (&args.batch, &args.pdn) {
        (Some(path), _) => {
            let openings =
                damka_openings::read_openings(path, args.position.variant.unwrap_or_default())?;
            openings.into_iter().map(|it| (it.name, it.game)).collect()
        }
        (_, Some(path)) => vec![(String::new(), args.position.continued(from_pdn(args, path)?)?)],
        _ => vec![(String::new(), args.position.game()?)],
    };
    let (limits, signals) = (args.limits.limits(3.0), Arc::new(Signals::default()));
    let repeatable = limits.depth.is_some() || limits.nodes.is_some();
    let mut engine = Engine::new(
        args.threads.unwrap_or(if repeatable { 1 } else { cores() }),
        args.hash as usize,
    )?;
    let tables = args.tables.open(games[0].1.variant())?;
    engine.set_tables(Some(tables.clone()));
    engine.set_lines(args.lines as usize);
    let stopper = signals.clone();
    on_interrupt(move || stopper.stop())?;

    let live = !args.json && args.batch.is_none();
    for (name, game) in &games {
        let mut report = Report::default();
        if live {
            say!("{}\n", diagram(game))?;
        }
        if game.status() == Status::Playing {
            engine.new_game();
            report = engine.search_with(game, &limits, &signals, &mut |report| {
                if live && print_rows(game, report).is_err() {
                    signals.stop();
                }
            });
            report_problems(&tables);
        }
        match (args.json, ending(game)) {
            (true, _) => say!("{}", to_json(game, &report, args.batch.as_ref().map(|_| name)))?,
            (false, ending) if live => {
                say!("{}", ending.unwrap_or_else(|| conclusion(game, &report)))?
            }
            (false, ending) => {
                let verdict = ending.or(report
                    .lines
                    .first()
                    .map(|it| format!("{}\t{}", it.score, line_text(game, it))));
                say!(
                    "{}",
                    format!("{}\t{}\t{}", game.fen(), verdict.unwrap_or_default(), printable(name))
                        .trim_end()
                )?;
            }
        }
        if signals.is_stopped() {
            break;
        }
    }
    Ok(())
}

fn from_pdn(args: &Args, path: &Path) -> Result<Game> {
    let number = args.game.unwrap_or(1) as usize;
    let found = crate::pdn::open(path, args.position.variant)?.nth(number - 1);
    let record = found.ok_or_else(|| anyhow!("it has no game {number}")).and_then(|it| Ok(it?));
    let record = record.with_context(|| path.display().to_string())?;
    let Some(wanted) = args.move_number.as_deref().map(|it| it.trim().replace('…', "...")) else {
        return Ok(record.game());
    };
    let dots = if wanted.ends_with("..") { "..." } else { "." };
    let wanted = format!("{}{dots}", wanted.trim_end_matches('.'));
    let Some(mut plies) = (0..=record.plies()).find(|&ply| record.move_number(ply) == wanted)
    else {
        bail!(
            "--move: game {number} has moves {} to {}, and no {wanted}",
            record.move_number(0),
            record.move_number(record.plies())
        );
    };
    for mut game in record.games() {
        if plies < game.moves().len() {
            while game.moves().len() > plies {
                game.undo();
            }
            return Ok(game);
        }
        plies -= game.moves().len();
    }
    Ok(record.game())
}

fn line_text(game: &Game, line: &Line) -> String {
    game.position().line_text(game.variant(), &line.pv[..line.pv.len().min(SHOWN_PLIES)]).join(" ")
}

fn print_rows(game: &Game, report: &Report) -> Result<()> {
    if report.depth == 1 || report.advice.is_some() {
        say!("depth       score    time       nodes  line")?;
    }
    let (depth, seconds, nodes) = (report.depth, report.elapsed.as_secs_f64(), report.nodes);
    report.lines.iter().try_for_each(|line| {
        say!("{depth:>5} {:>11} {seconds:>7.2} {nodes:>11}  {}", line.score, line_text(game, line))
    })
}

/// The tables' verdict as a sentence.
pub(crate) fn advice_text(game: &Game, advice: &Advice) -> String {
    let spoiled = if advice.spoiled {
        ", but a move limit spoils the win: with best play it is a draw"
    } else {
        ""
    };
    format!("Endgame tables: {} for {}{spoiled}.", advice.verdict, game.position().turn())
}

fn conclusion(game: &Game, report: &Report) -> String {
    let Some(best) = report.lines.first() else { return String::new() };
    let (position, variant) = (game.position(), game.variant());
    let verdict = report.advice.as_ref().map_or_else(
        || {
            let chances = best.score.chances(variant, position);
            let [win, draw, loss] = [chances.win, chances.draw, chances.loss].map(|it| it * 100.0);
            let speed = report.nodes as f64 / report.elapsed.as_secs_f64().max(1e-9) / 1e6;
            let cpu = damka_board::raw::CpuLevel::best().name();
            format!("Chances for {}: win {win:.0}%, draw {draw:.0}%, loss {loss:.0}%.\nSearched {speed:.1} million nodes a second ({cpu}).", position.turn())
        },
        |advice| advice_text(game, advice),
    );
    format!("\nBest move: {} ({})\n{verdict}", position.move_text(variant, best.pv[0]), best.score)
}

fn to_json(game: &Game, report: &Report, name: Option<&String>) -> Value {
    let (position, variant, status) = (game.position(), game.variant(), game.status());
    let line = |line: &Line| {
        let chances = line.score.chances(variant, position);
        let [win, draw, loss] = match report.advice {
            Some(_) if !line.score.is_decisive() => [0.0, 1.0, 0.0],
            _ => [chances.win, chances.draw, chances.loss].map(|it| (it * 1000.0).round() / 1000.0),
        };
        json!({
            "score": line.score.men(),
            "plies_to_win": line.score.plies_to_win(),
            "pv": position.line_text(variant, &line.pv),
            "chances": { "win": win, "draw": draw, "loss": loss },
        })
    };
    let verdict = |it: &Advice| json!({ "result": it.verdict.outcome().name(), "plies": it.verdict.plies(), "spoiled": it.spoiled });
    let mut result = json!({
        "fen": game.fen(),
        "status": status.name(),
        "reason": status.reason(),
        "best": report.best().map(|mv| position.move_text(variant, mv)),
        "depth": report.depth,
        "nodes": report.nodes,
        "seconds": report.elapsed.as_secs_f64(),
        "lines": report.lines.iter().map(line).collect::<Value>(),
        "tables": report.advice.as_ref().map(verdict),
    });
    if let Some(name) = name {
        result["name"] = json!(name);
    }
    result
}
