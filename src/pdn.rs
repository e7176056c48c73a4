//! `damka pdn check` and `damka pdn convert`.

use std::path::{Path, PathBuf};

use damka_pdn::{Error, Fault, Record};
use damka_words::Result;
use serde_json::{Value, json};

use crate::game_input::Input;
use crate::out_file::{OutFile, author};
use crate::output::say;
use crate::pdn_style::StyleArgs;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Replay every game, and report each one that is faulty
    Check(CheckArgs),
    /// Write the games as clean UTF-8 PDN; a faulty game is copied as it stands
    Convert(ConvertArgs),
}

#[derive(clap::Args)]
pub(crate) struct CheckArgs {
    #[command(flatten)]
    input: Input,
    /// Check only that the text is PDN, on a board of any size
    #[arg(long)]
    syntax_only: bool,
    /// Print a line of JSON for each game
    #[arg(long)]
    json: bool,
}

#[derive(clap::Args)]
pub(crate) struct ConvertArgs {
    #[command(flatten)]
    input: Input,
    /// The file to write [default: standard output]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    style: StyleArgs,
}

struct Tally {
    games: usize,
    faulty: usize,
}

pub(crate) fn run(command: &Command) -> Result<()> {
    let Tally { games, faulty } = match command {
        Command::Check(args) => check(args)?,
        Command::Convert(args) => convert(args)?,
    };
    crate::untyped_ensure!(faulty == 0, "faulty games: {faulty} of {games}");
    Ok(())
}

fn check(args: &CheckArgs) -> Result<Tally> {
    let mut faulty = 0;
    let games = args.input.for_each_corrected(|number, game| {
        let (record, error) = match &game {
            Ok(record) => (Some(record), None),
            Err(error) if args.syntax_only && error.fault != Fault::Syntax => {
                (error.partial.as_deref(), None)
            }
            Err(error) => (error.partial.as_deref(), Some(error)),
        };
        if let Some(error) = error {
            args.input.report(error);
            faulty += 1;
        }
        if args.json {
            say!("{}", checked_game_json(number, record, error))?;
        }
        Ok(())
    })?;
    if !args.json {
        say!("games: {games}, sound: {}, faulty: {faulty}", games - faulty)?;
    }
    Ok(Tally { games, faulty })
}

/// `record` is as much of the game as could be read.
fn checked_game_json(number: usize, record: Option<&Record>, error: Option<&Error>) -> Value {
    json!({
        "game": number,
        "variant": record.map(|record| record.variant.name()),
        "plies": record.map_or(0, Record::plies),
        "fen": record.map(|record| record.game().fen()),
        "error": error.map(|error| format!("line {}: {}", error.line, error.cause)),
    })
}

fn convert(args: &ConvertArgs) -> Result<Tally> {
    let Some(out) = args.out.as_deref().filter(|&out| out != Path::new("-")) else {
        return write_games(args, |text| say!("{text}"));
    };
    args.input.refuse_to_overwrite(out)?;
    let mut file = OutFile::create(out, author("pdn convert").reading([&args.input.file]))?;
    let tally = write_games(args, |text| file.write_line(text))?;
    file.with_faults(tally.faulty > 0).finish()?;
    Ok(tally)
}

fn write_games(args: &ConvertArgs, mut write: impl FnMut(&str) -> Result<()>) -> Result<Tally> {
    let mut faulty = 0;
    let games = args.input.for_each_corrected(|_, game| match game {
        Ok(record) => write(&args.style.text(&record)),
        Err(error) => {
            args.input.report(&error);
            faulty += 1;
            write(&(error.text + "\n"))
        }
    })?;
    Ok(Tally { games, faulty })
}
