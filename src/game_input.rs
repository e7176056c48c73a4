//! The files of games that commands read.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use damka_board::Variant;
use damka_pdn::{Encoding, Error, Fault, Reader, Record};
use damka_words::{Context, Result};

use crate::encoding::EncodingArgs;
use crate::input_notes::{note_doubts, note_inferred_variant, note_skipped_text};
use crate::out_file::require_file_name;
use crate::output::note;

#[derive(clap::Args)]
pub(crate) struct Input {
    /// The PDN file, or - for standard input
    pub(crate) file: PathBuf,
    #[command(flatten)]
    reading: ReadingArgs,
}

#[derive(Clone, Copy, clap::Args)]
pub(crate) struct ReadingArgs {
    /// russian, brazilian, pool or english [default: by each game's tags or moves]
    #[arg(long)]
    pub(crate) variant: Option<Variant>,
    #[command(flatten)]
    encoding: EncodingArgs,
}

/// The games of a file, or of standard input if `path` is `-`. `variant` is for the games that name
/// none, and a game that names another is a fault.
pub(crate) fn open(
    path: &Path,
    variant: Option<Variant>,
    encoding: Option<Encoding>,
) -> Result<Reader<'static>> {
    Ok(open_overriding(path, None, encoding)?.expecting(variant))
}

fn open_overriding(
    path: &Path,
    variant: Option<Variant>,
    encoding: Option<Encoding>,
) -> Result<Reader<'static>> {
    let reader = if path == Path::new("-") {
        Reader::with_encoding(io::stdin(), variant, encoding)
    } else {
        File::open(path).and_then(|file| Reader::with_encoding(file, variant, encoding))
    };
    reader.within(path.display().to_string())
}

impl Input {
    /// Calls `visit` with each game's number and the game, and returns the number of games. It
    /// tells the user of variants that were inferred or not found, and of text that was passed over
    /// or may be garbled.
    pub(crate) fn for_each(
        &self,
        visit: impl FnMut(usize, Result<Record, Error>) -> Result<()>,
    ) -> Result<usize> {
        self.read(open(&self.file, self.reading.variant, self.reading.encoding.named())?, visit)
    }

    /// The same for the commands that mend files, whose `--variant` corrects the games' tags.
    pub(crate) fn for_each_corrected(
        &self,
        visit: impl FnMut(usize, Result<Record, Error>) -> Result<()>,
    ) -> Result<usize> {
        let ReadingArgs { variant, encoding } = self.reading;
        self.read(open_overriding(&self.file, variant, encoding.named())?, visit)
    }

    fn read(
        &self,
        mut reader: Reader,
        mut visit: impl FnMut(usize, Result<Record, Error>) -> Result<()>,
    ) -> Result<usize> {
        let name = self.file.display();
        let mut games = 0;
        while let Some(game) = reader.next() {
            games += 1;
            if let Err(error) = &game {
                crate::untyped_ensure!(error.fault != Fault::Input, "{name}: {error}");
            }
            if let Some((number, variant)) = reader.newly_inferred() {
                note_inferred_variant(&self.file, number, variant);
            }
            visit(games, game)?;
        }
        crate::untyped_ensure!(games > 0, "{name}: it holds no games");
        note_skipped_text(&self.file, reader.skipped_text());
        let misfits = reader.games_of_no_variant();
        // One game that fits no variant more likely has a typing mistake.
        if misfits > 1 && 2 * misfits > games {
            note!(
                "{name}: games that have no GameType tag and fit no variant: {misfits} of {games}; \
                 this may be a variant that Damka does not play"
            );
        }
        note_doubts(&self.file, &reader.doubts());
        Ok(games)
    }

    pub(crate) fn report(&self, error: &Error) {
        note!("{}: {error}", self.file.display());
    }

    pub(crate) fn refuse_to_overwrite(&self, out: &Path) -> Result<()> {
        require_file_name(out)?;
        crate::untyped_ensure!(
            !damka_files::same_file(&self.file, out),
            "{} is the input, which is never overwritten",
            out.display()
        );
        Ok(())
    }
}

#[derive(clap::Args)]
pub(crate) struct Inputs {
    /// The PDN files, or - for standard input
    #[arg(value_name = "FILE", required = true)]
    pub(crate) files: Vec<PathBuf>,
    #[command(flatten)]
    pub(crate) reading: ReadingArgs,
}

/// What could not be read.
#[derive(Default)]
pub(crate) struct Faults {
    games: usize,
    files: usize,
}

impl Faults {
    pub(crate) fn any(&self) -> bool {
        self.games + self.files > 0
    }

    pub(crate) fn into_result(self) -> Result<()> {
        crate::untyped_ensure!(self.files == 0, "files that could not be read: {}", self.files);
        crate::untyped_ensure!(
            self.games == 0,
            "faulty games, used only as far as they go: {}",
            self.games
        );
        Ok(())
    }
}

/// One game of [`Inputs`].
pub(crate) struct Entry<'a> {
    pub(crate) file: &'a Path,
    /// That file's place among the files, from 0.
    pub(crate) file_index: usize,
    /// Its place in that file, from 1.
    pub(crate) number: usize,
    pub(crate) record: &'a Record,
    /// If the game is faulty and `record` is only a part of it, the game as the file has it.
    pub(crate) faulty_text: Option<&'a str>,
}

impl Inputs {
    /// Calls `visit` with each game, or with the usable part of a faulty one. It reports a bad game
    /// or file and goes on, but stops at an error of `visit`.
    pub(crate) fn for_each(&self, mut visit: impl FnMut(Entry) -> Result<()>) -> Result<Faults> {
        let mut faults = Faults::default();
        for (file_index, input) in self.each().enumerate() {
            let mut has_visit_failed = false;
            let read = input.for_each(|number, game| {
                let (record, faulty_text) = match &game {
                    Ok(record) => (Some(record), None),
                    Err(error) => {
                        input.report(error);
                        faults.games += 1;
                        (error.partial.as_deref(), Some(error.text.as_str()))
                    }
                };
                let Some(record) = record else { return Ok(()) };
                let entry = Entry { file: &input.file, file_index, number, record, faulty_text };
                visit(entry).inspect_err(|_| has_visit_failed = true)
            });
            match read {
                Ok(_) => {}
                Err(error) if has_visit_failed || self.files.len() == 1 => return Err(error),
                Err(error) => {
                    note!("{error:#}");
                    faults.files += 1;
                }
            }
        }
        Ok(faults)
    }

    pub(crate) fn refuse_to_overwrite(&self, out: &Path) -> Result<()> {
        self.each().try_for_each(|input| input.refuse_to_overwrite(out))
    }

    fn each(&self) -> impl Iterator<Item = Input> {
        self.files.iter().map(|file| Input { file: file.clone(), reading: self.reading })
    }
}
