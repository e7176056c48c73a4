//! A user's file of positions, openings or games, as `--batch`, `book build --seed` and
//! `match --openings` read it.

use std::io;
use std::path::Path;

use damka_board::Variant;
use damka_openings::{BadOpening, Encoding, Opening, OpeningReader};
use damka_player::Signals;
use damka_words::{Context, Result};

use crate::input_notes::{note_doubts, note_inferred_variant, note_skipped_text};
use crate::output::note;

pub(crate) struct OpeningInput<'a> {
    path: &'a Path,
    reader: OpeningReader<'static>,
    /// That of `--variant`.
    variant: Option<Variant>,
    has_noted_numbered_fen: bool,
}

impl<'a> OpeningInput<'a> {
    /// `-` is standard input.
    pub(crate) fn open(
        path: &'a Path,
        variant: Option<Variant>,
        encoding: Option<Encoding>,
    ) -> Result<Self> {
        let reader = if path == Path::new("-") {
            OpeningReader::new(io::stdin(), path, variant, encoding).within("-")?
        } else {
            OpeningReader::open(path, variant, encoding)?
        };
        Ok(Self { path, reader, variant, has_noted_numbered_fen: false })
    }

    /// Gives `work` each position of a batch, until `signals` stop it. A faulty one is reported and
    /// passed over.
    pub(crate) fn for_each(
        mut self,
        signals: &Signals,
        mut work: impl FnMut(&Opening) -> Result<()>,
    ) -> Result<Tally> {
        let mut tally = Tally::new("faulty positions");
        while !signals.is_stopped()
            && let Some(position) = self.reader.next()
        {
            self.note_guesses();
            tally.all += 1;
            match position {
                Ok(position) => work(&position)?,
                Err(fault) => {
                    note!("{}: {}", self.path.display(), fault.error);
                    match fault.main_line {
                        Some(main_line) => work(&main_line)?,
                        None => tally.unused += 1,
                    }
                }
            }
        }
        self.note_reading();
        let name = self.path.display();
        crate::untyped_ensure!(
            tally.all > 0 || signals.is_stopped(),
            "{name}: it holds no positions"
        );
        Ok(tally)
    }

    /// Gives `take` each opening of one variant, which is that of `--variant` or else of the first
    /// opening. A game of other rules is reported and passed over. A fault in a main line is
    /// an error.
    pub(crate) fn for_each_of_one_variant(
        mut self,
        mut take: impl FnMut(Opening) -> Result<()>,
    ) -> Result<Tally> {
        let name = self.path.display();
        let mut tally = Tally::new("games of other rules, which were not used");
        while let Some(opening) = self.reader.next() {
            self.note_guesses();
            tally.all += 1;
            let opening = match opening {
                Ok(opening) => opening,
                Err(ref fault @ BadOpening { main_line: Some(ref main_line), .. }) => {
                    note!("{name}: {}", fault.error);
                    *main_line.clone()
                }
                Err(fault) if fault.has_other_rules => {
                    note!("{name}: {}", fault.error);
                    tally.unused += 1;
                    continue;
                }
                Err(fault) => {
                    // A wrong guess of the encoding may be what explains it.
                    self.note_reading();
                    crate::untyped_bail!("{name}: {}", fault.error);
                }
            };
            self.reader.keep_to(opening.game.variant());
            take(opening).within(name.to_string())?;
        }
        self.note_reading();
        crate::untyped_ensure!(tally.all > 0, "{name}: it holds no positions");
        crate::untyped_ensure!(tally.used() > 0, "{name}: none of its games can be used");
        Ok(tally)
    }

    /// Tells the user of rules that neither the file nor `--variant` has named.
    fn note_guesses(&mut self) {
        if let Some((game, variant)) = self.reader.newly_inferred() {
            note_inferred_variant(self.path, game, variant);
        }
        if let Some(line) = self.reader.first_numbered_fen()
            && self.variant.is_none()
            && !std::mem::replace(&mut self.has_noted_numbered_fen, true)
        {
            note!(
                "{}: line {line}: a list names no variant, so its numbered squares are read as {}; \
                 --variant overrides that",
                self.path.display(),
                Variant::default()
            );
        }
    }

    /// Tells the user of text that has been passed over or may be garbled.
    fn note_reading(&self) {
        note_skipped_text(self.path, self.reader.skipped_text());
        note_doubts(self.path, &self.reader.doubts());
    }
}

/// The positions of a file.
#[must_use]
pub(crate) struct Tally {
    all: usize,
    unused: usize,
    /// What those are called.
    label: &'static str,
}

impl Tally {
    fn new(label: &'static str) -> Self {
        Self { all: 0, unused: 0, label }
    }

    pub(crate) fn used(&self) -> usize {
        self.all - self.unused
    }

    pub(crate) fn is_whole(&self) -> bool {
        self.unused == 0
    }

    pub(crate) fn fail_if_any_unused(self) -> Result<()> {
        crate::untyped_ensure!(self.unused == 0, "{}: {} of {}", self.label, self.unused, self.all);
        Ok(())
    }
}
