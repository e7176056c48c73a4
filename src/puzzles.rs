//! `damka puzzles`.

use std::path::PathBuf;

use damka_board::Color;
use damka_study::{MatchedPlayers, Name, PuzzleFinder, puzzle_sheet};
use damka_words::{Result, phrase};
use indicatif::{ProgressBar, ProgressFinish};

use crate::game_input::FilesArgs;
use crate::language;
use crate::out_file::{claim, provenance};
use crate::output::{even_if_unread, say, say_json, tell, warn};
use crate::pdn_style::StyleArgs;
use crate::study::{Outputs, SearchArgs};

const DEFAULT_NODES: u64 = 32_000;

#[derive(clap::Args)]
#[command(after_help = "With no limit given, a position gets 32,000 nodes at first, \
                        and 32 times as many to confirm each move of a solution.\n\n\
                        Example:\n  damka puzzles games.pdn --out puzzles.pdn --html sheet.html")]
pub(crate) struct Args {
    #[command(flatten)]
    inputs: FilesArgs,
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
    search: SearchArgs,
    #[command(flatten)]
    style: StyleArgs,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let inputs = &args.inputs.files;
    let pdn = args.out.as_deref().map(|path| claim(path, inputs)).transpose()?;
    let mut outputs = Outputs::new(pdn, &args.html, inputs, "puzzles")?;
    let has_files = args.out.is_some() || args.html.is_some();
    let analyst = args.search.analyst(DEFAULT_NODES)?;
    let mut finder = PuzzleFinder::new(&analyst, args.player.as_ref());
    let language = language::of_results();

    let spinner = ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear);
    let mut games = 0;
    let mut puzzles = Vec::new();
    let mut players = MatchedPlayers::default();
    let tally = args.inputs.for_each(|game| {
        if let Some(name) = &args.player {
            let mut sides = vec![Color::White, Color::Black];
            sides.retain(|&side| name.plays(game.record, side));
            if sides.is_empty() {
                return Ok(());
            }
            sides.into_iter().for_each(|side| players.add(game.record, side));
        }
        spinner.set_message(format!("games: {games}, puzzles: {}", puzzles.len()));
        let found = finder.find(game.record);
        spinner.suspend(|| warn(analyst.take_warnings()));
        for puzzle in found? {
            let text = args.style.text(&puzzle.record(language));
            let printed = spinner.suspend(|| match (args.json, &args.out) {
                (true, _) => say_json(&puzzle.json(&game.file.to_string_lossy(), game.number)),
                (false, None) => say!("{text}"),
                (false, Some(_)) => Ok(()),
            });
            if has_files { even_if_unread(printed) } else { printed }?;
            outputs.add_to_pdn(&text)?;
            puzzles.push(puzzle);
        }
        games += 1;
        Ok(())
    });
    drop(spinner);
    tell(phrase!(PuzzlesFound, puzzles = puzzles.len(), games));
    players.notice().into_iter().for_each(tell);

    // Even after an error or Ctrl-C, the puzzles so far are worth having.
    let mut sheet = Ok(());
    if args.html.is_some() && !puzzles.is_empty() {
        sheet = outputs.add_to_page(&puzzle_sheet(&puzzles, language));
    }
    let provenance = provenance("puzzles").reading(inputs).with(format!("{:?}", args.player));
    let if_complete = match (&tally, &sheet) {
        (Ok(tally), Ok(())) => Some(provenance.with_faults(!tally.is_whole())),
        _ => None,
    };
    let finished = outputs.finish(if_complete, |path| phrase!(WroteFile, path));
    let tally = tally?;
    sheet.and(finished)?;
    tally.fail_if_any_unused()
}
