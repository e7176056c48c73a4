//! The files of games that commands read.

use std::path::{Path, PathBuf};

use damka_board::Variant;
use damka_pdn::{Encoding, Error, Fault, Reader, Record};
use damka_words::{Result, phrase};

use crate::encoding::EncodingArgs;
use crate::input::{Input, Tally};
use crate::output::tell;

pub(crate) type GameInput<'a> = Input<'a, Reader<'static>>;

impl<'a> GameInput<'a> {
    /// `variant` is for the games that name none, and a game that names another is a fault.
    pub(crate) fn open(
        path: &'a Path,
        variant: Option<Variant>,
        encoding: Option<Encoding>,
    ) -> Result<Self> {
        let reader_of = |source| Reader::with_encoding(source, None, encoding);
        Self::start(path, |source| Ok(reader_of(source)?.expecting(variant)))
    }

    /// The next game or its fault. It is an error if the file cannot be read on, or has no games.
    pub(crate) fn next_game(&mut self) -> Result<Option<Result<Record, Error>>> {
        match self.read() {
            Some(Err(error)) if error.fault == Fault::Input => Err(self.error(error)),
            Some(game) => Ok(Some(game)),
            None if self.count == 0 => Err(self.error(phrase!(FileHasNoGames))),
            None => {
                self.tell_file_notices();
                Ok(None)
            }
        }
    }
}

#[derive(clap::Args)]
pub(crate) struct ReadingArgs {
    /// russian, brazilian, pool or english [default: by each game's tags or moves]
    #[arg(long)]
    pub(crate) variant: Option<Variant>,
    #[command(flatten)]
    encoding: EncodingArgs,
}

#[derive(clap::Args)]
pub(crate) struct FileArgs {
    /// The PDN file, or - for standard input
    pub(crate) file: PathBuf,
    #[command(flatten)]
    reading: ReadingArgs,
}

impl FileArgs {
    pub(crate) fn open(&self) -> Result<GameInput<'_>> {
        GameInput::open(&self.file, self.reading.variant, self.reading.encoding.named())
    }

    /// For the commands that mend files, whose `--variant` corrects the games' tags.
    pub(crate) fn open_correcting(&self) -> Result<GameInput<'_>> {
        let ReadingArgs { variant, encoding } = self.reading;
        Input::start(&self.file, |source| Reader::with_encoding(source, variant, encoding.named()))
    }
}

#[derive(clap::Args)]
pub(crate) struct FilesArgs {
    /// The PDN files, or - for standard input
    #[arg(value_name = "FILE", required = true)]
    pub(crate) files: Vec<PathBuf>,
    #[command(flatten)]
    pub(crate) reading: ReadingArgs,
}

pub(crate) struct InputGame<'a> {
    pub(crate) file: &'a Path,
    pub(crate) file_index: usize,
    /// Its place in that file, from 1.
    pub(crate) number: usize,
    pub(crate) record: &'a Record,
    /// If the game is faulty and `record` is only a part of it, the game as the file has it.
    pub(crate) faulty_text: Option<&'a str>,
}

impl FilesArgs {
    /// Calls `visit` with each game, or with the usable part of a faulty one. It reports a bad game
    /// or file and goes on, but stops at an error of `visit`.
    pub(crate) fn for_each(&self, mut visit: impl FnMut(InputGame) -> Result<()>) -> Result<Tally> {
        let ReadingArgs { variant, encoding } = self.reading;
        let (mut used, mut faulty, mut unread_files) = (0, 0, 0);
        for (file_index, file) in self.files.iter().enumerate() {
            let opened = GameInput::open(file, variant, encoding.named());
            let Some(mut input) = self.or_report(opened.map(Some), &mut unread_files)? else {
                continue;
            };
            while let Some(game) = self.or_report(input.next_game(), &mut unread_files)? {
                let (record, faulty_text) = match &game {
                    Ok(record) => (record, None),
                    Err(error) => {
                        input.report(error);
                        let Some(part) = &error.partial else { continue };
                        (&**part, Some(error.text.as_str()))
                    }
                };
                used += 1;
                visit(InputGame { file, file_index, number: input.count, record, faulty_text })?;
            }
            faulty += input.faulty;
        }
        let shortfall = match (unread_files, faulty) {
            (0, 0) => None,
            (0, faulty) => Some(phrase!(FaultyGamesUsed, faulty)),
            (files, _) => Some(phrase!(UnreadFiles, files)),
        };
        Ok(Tally { used, shortfall })
    }

    /// One of several files ends where it cannot be read.
    fn or_report<T>(&self, read: Result<Option<T>>, unread: &mut usize) -> Result<Option<T>> {
        match read {
            Err(error) if self.files.len() > 1 => {
                tell(error);
                *unread += 1;
                Ok(None)
            }
            _ => read,
        }
    }
}
