//! `damka puzzles`.

use std::path::PathBuf;

use damka_board::Color;
use damka_player::Limits;
use damka_study::{Destination, Name, Namesakes, Puzzle, PuzzleFiles, PuzzleFinder};
use damka_words::Result;
use indicatif::{ProgressBar, ProgressFinish};

use crate::arguments::{LimitArgs, TableArgs, thread_count, use_threads};
use crate::game_input::{Entry, Faults, Inputs};
use crate::input_notes::note_namesakes;
use crate::out_file::author;
use crate::output::{even_if_unread, note, say, stopped_by_ctrl_c, warn};
use crate::pdn_style::StyleArgs;

const DEFAULT_NODES: u64 = 32_000;

#[derive(clap::Args)]
#[command(after_help = "With no limit given, a position gets 32,000 nodes at first, \
                        and 32 times as many to confirm each move of a solution.\n\n\
                        Example:\n  damka puzzles games.pdn --out puzzles.pdn --html sheet.html")]
pub(crate) struct Args {
    #[command(flatten)]
    inputs: Inputs,
    /// Only this player's chances; a part of the name will do
    #[arg(long, value_name = "NAME")]
    player: Option<Name>,
    /// The puzzles as PDN [default: standard output]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Also write a sheet to print [default: a new file beside the input, NAME-puzzles.html]
    #[arg(long, value_name = "FILE")]
    html: Option<Option<PathBuf>>,
    /// Print a line of JSON for each puzzle
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    limits: LimitArgs,
    /// Threads [default: all cores]
    #[arg(long, value_name = "N", value_parser = thread_count())]
    threads: Option<usize>,
    #[command(flatten)]
    tables: TableArgs,
    #[command(flatten)]
    style: StyleArgs,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    for path in args.out.iter().chain(args.html.iter().flatten()) {
        args.inputs.refuse_to_overwrite(path)?;
    }
    let sheet = args.html.clone().map(Destination::from);
    let mut files = PuzzleFiles::new(
        &args.inputs.files[0],
        args.out.clone(),
        sheet,
        crate::language::of_results().tag().parse().expect("both have the same languages"),
    )?;
    use_threads(args.threads)?;
    let limits = args.limits.limits_or(Limits::nodes(DEFAULT_NODES));
    let mut finder =
        PuzzleFinder::new(limits, args.player.clone(), args.tables.tables()?, stopped_by_ctrl_c())?;

    let spinner = ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear);
    let mut games = 0;
    let mut namesakes = Namesakes::default();
    let faults = args.inputs.for_each(|entry| {
        if let Some(name) = &args.player {
            let sides: Vec<Color> = name.sides_in(entry.record).collect();
            if sides.is_empty() {
                return Ok(());
            }
            sides.into_iter().for_each(|side| namesakes.add(entry.record, side));
        }
        spinner.set_message(format!("games: {games}, puzzles: {}", files.count()));
        let puzzles = finder.find(entry.record);
        spinner.suspend(|| warn(finder.take_warnings()));
        for puzzle in puzzles? {
            let printed = spinner.suspend(|| print(args, &puzzle, &entry));
            if files.paths().is_empty() { printed } else { even_if_unread(printed) }?;
            files.add(puzzle, |record| args.style.text(record))?;
        }
        games += 1;
        Ok(())
    });
    drop(spinner);
    // Even after an error or Ctrl-C, the puzzles so far are worth having.
    let author = author("puzzles").reading(&args.inputs.files).with(format!("{:?}", args.player));
    let author = author.with_faults(faults.as_ref().is_ok_and(Faults::any));
    let finished = files.finish(faults.is_ok(), &author);
    note!("Puzzles: {}, from games: {games}.", files.count());
    note_namesakes(&namesakes);
    for path in files.paths().into_iter().filter(|_| files.count() > 0 && finished.is_ok()) {
        note!("Wrote {}.", path.display());
    }
    for path in files.unreplaced() {
        note!("{} is left as it was.", path.display());
    }
    let faults = faults?;
    finished?;
    faults.into_result()
}

fn print(args: &Args, puzzle: &Puzzle, entry: &Entry) -> Result<()> {
    if args.json {
        say!("{}", puzzle.json(&entry.file.to_string_lossy(), entry.number))
    } else if args.out.is_none() {
        say!(
            "{}",
            args.style.text(&puzzle.record(
                crate::language::of_results().tag().parse().expect("both have the same languages")
            ))
        )
    } else {
        Ok(())
    }
}
