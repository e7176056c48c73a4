use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use damka_board::Variant;
use damka_files::AtomicFile;
use damka_pdn::{Fault, Reader, Record};
use serde_json::json;

use crate::output::{note, say};

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Replay every game, and report each one that is faulty
    Check {
        #[command(flatten)]
        input: Input,
        /// Check only that the text is PDN, on a board of any size
        #[arg(long)]
        syntax_only: bool,
        /// Print a line of JSON for each game
        #[arg(long)]
        json: bool,
    },
    /// Write the games as clean UTF-8 PDN; a faulty game is copied as it stands
    Convert {
        #[command(flatten)]
        input: Input,
        /// The file to write [default: standard output]
        #[arg(long, value_name = "FILE")]
        out: Option<PathBuf>,
    },
}

#[derive(clap::Args)]
pub(crate) struct Input {
    /// The PDN file, or - for standard input
    pub(crate) file: PathBuf,
    /// russian, brazilian, pool or english, whatever the games say [default: by their tags or moves]
    #[arg(long)]
    variant: Option<Variant>,
}

pub(crate) fn open(path: &Path, variant: Option<Variant>) -> Result<Reader<'static>> {
    let reader = if path == Path::new("-") {
        Reader::new(std::io::stdin(), variant)
    } else {
        File::open(path).and_then(|file| Reader::new(file, variant))
    };
    reader.with_context(|| path.display().to_string())
}

impl Input {
    /// Calls `visit` with each game and its number, and reports what it had to work out or pass
    /// over. Gives the number of games.
    pub(crate) fn for_each(
        &self,
        mut visit: impl FnMut(usize, Result<Record, damka_pdn::Error>) -> Result<()>,
    ) -> Result<usize> {
        let (mut reader, name, mut inferred, mut games) =
            (open(&self.file, self.variant)?, self.file.display(), Vec::new(), 0);
        for game in &mut reader {
            games += 1;
            match &game {
                Err(error) if error.fault == Fault::Input => bail!("{name}: {error}"),
                Ok(record) if record.variant_inferred && !inferred.contains(&record.variant) => {
                    note!(
                        "{name}: game {games} has no GameType tag, and is read as {}; --variant overrides that",
                        record.variant
                    );
                    inferred.push(record.variant);
                }
                _ => {}
            }
            visit(games, game)?;
        }
        ensure!(games > 0, "{name}: it holds no games");
        if let Some((line, count)) = reader.skipped_text() {
            note!(
                "{name}: line {line}: text outside any game was passed over (lines in all: {count})"
            );
        }
        Ok(games)
    }

    pub(crate) fn report(&self, error: &damka_pdn::Error) {
        note!("{}: {error}", self.file.display());
    }

    pub(crate) fn refuse_to_overwrite(&self, out: &Path) -> Result<()> {
        ensure!(
            !damka_files::same_file(&self.file, out),
            "{} is the input, which is never overwritten",
            out.display()
        );
        Ok(())
    }
}

pub(crate) fn run(command: &Command) -> Result<()> {
    let (games, faulty) = match command {
        Command::Check { input, syntax_only, json } => check(input, *syntax_only, *json)?,
        Command::Convert { input, out } => convert(input, out.as_deref())?,
    };
    ensure!(faulty == 0, "faulty games: {faulty} of {games}");
    Ok(())
}

fn check(input: &Input, syntax_only: bool, json: bool) -> Result<(usize, usize)> {
    let mut faulty = 0;
    let games = input.for_each(|number, game| {
        let error =
            game.as_ref().err().filter(|error| !syntax_only || error.fault == Fault::Syntax);
        error.into_iter().for_each(|error| input.report(error));
        faulty += usize::from(error.is_some());
        if !json {
            return Ok(());
        }
        let record = game.as_ref().map_or_else(|error| error.partial.as_deref(), Some);
        let line = json!({
            "game": number,
            "variant": record.map(|it| it.variant.name()),
            "plies": record.map_or(0, Record::plies),
            "fen": record.map(|it| it.game().fen()),
            "error": error.map(|error| format!("line {}: {}", error.line, error.cause)),
        });
        say!("{line}")
    })?;
    if !json {
        say!("games: {games}, sound: {}, faulty: {faulty}", games - faulty)?;
    }
    Ok((games, faulty))
}

fn convert(input: &Input, out: Option<&Path>) -> Result<(usize, usize)> {
    out.into_iter().try_for_each(|out| input.refuse_to_overwrite(out))?;
    let name = || out.unwrap_or(Path::new("")).display().to_string();
    let (mut file, mut faulty) = (out.map(AtomicFile::create).transpose().with_context(name)?, 0);
    let games = input.for_each(|_, game| {
        let text = game.map(|record| record.to_string()).unwrap_or_else(|error| {
            input.report(&error);
            faulty += 1;
            error.text + "\n"
        });
        file.as_mut()
            .map_or_else(|| say!("{text}"), |file| writeln!(file, "{text}").with_context(name))
    })?;
    file.map(AtomicFile::commit).transpose().with_context(name)?;
    Ok((games, faulty))
}
