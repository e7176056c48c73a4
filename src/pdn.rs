//! `damka pdn check` and `damka pdn convert`.

use std::path::{Path, PathBuf};

use damka_pdn::{Fault, Record};
use damka_words::{Result, ensure};
use serde_json::json;

use crate::game_input::{FileArgs, GameInput};
use crate::out_file::{claim, provenance};
use crate::output::{say, say_json};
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
    input: FileArgs,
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
    input: FileArgs,
    /// The file to write [default: standard output]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    style: StyleArgs,
}

pub(crate) fn run(command: &Command) -> Result<()> {
    let GameInput { count: games, faulty, .. } = match command {
        Command::Check(args) => check(args)?,
        Command::Convert(args) => convert(args)?,
    };
    ensure!(faulty == 0, FaultyGames, faulty, games);
    Ok(())
}

fn check(args: &CheckArgs) -> Result<GameInput<'_>> {
    let mut input = args.input.open_correcting()?;
    while let Some(game) = input.next_game()? {
        let record = game.as_ref().map_or_else(|error| error.partial.as_deref(), Some);
        let error = game.as_ref().err().filter(|it| !args.syntax_only || it.fault == Fault::Syntax);
        if let Some(error) = error {
            input.report(error);
        }
        if args.json {
            say_json(&json!({
                "game": input.count,
                "variant": record.map(|record| record.variant.name()),
                "plies": record.map_or(0, Record::plies),
                "fen": record.map(|record| record.game().fen()),
                "error": error.map(|error| format!("line {}: {}", error.line, error.cause)),
            }))?;
        }
    }
    if !args.json {
        let GameInput { count, faulty, .. } = input;
        say!("games: {count}, sound: {}, faulty: {faulty}", count - faulty)?;
    }
    Ok(input)
}

fn convert(args: &ConvertArgs) -> Result<GameInput<'_>> {
    let inputs = [args.input.file.clone()];
    let out = args.out.as_deref().filter(|&out| out != Path::new("-"));
    let mut out = out.map(|path| claim(path, &inputs)).transpose()?;
    let provenance = provenance("pdn convert").reading(&inputs);
    let mut input = args.input.open_correcting()?;
    while let Some(game) = input.next_game()? {
        let text = match game.inspect_err(|error| input.report(error)) {
            Ok(record) => args.style.text(&record),
            Err(error) => error.text + "\n",
        };
        match &mut out {
            Some(out) => out.write(text + "\n")?,
            None => say!("{text}")?,
        }
    }
    if let Some(out) = &mut out {
        out.commit_as(&provenance.with_faults(input.faulty > 0))?;
    }
    Ok(input)
}
