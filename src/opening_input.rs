//! A user's file of positions, openings or games, as `--batch`, `book build --seed` and
//! `match --openings` read it.

use std::path::Path;

use damka_board::Variant;
use damka_openings::{Opening, OpeningReader};
use damka_pdn::{Encoding, Error, Fault};
use damka_player::Signals;
use damka_words::{Context, Result, phrase};

use crate::input::{Input, Tally};

pub(crate) type OpeningInput<'a> = Input<'a, OpeningReader<'static>>;

impl<'a> OpeningInput<'a> {
    pub(crate) fn open(
        path: &'a Path,
        variant: Option<Variant>,
        encoding: Option<Encoding>,
    ) -> Result<Self> {
        Self::start(path, |source| OpeningReader::new(source, path, variant, encoding))
    }

    /// Gives `work` each position of a batch, until `signals` stop it. A faulty one is reported and
    /// passed over.
    pub(crate) fn for_each(
        mut self,
        signals: &Signals,
        mut work: impl FnMut(&Opening) -> Result<()>,
    ) -> Result<Tally> {
        while !signals.is_stopped()
            && let Some(position) = self.read_main_line()
        {
            match position {
                Ok(position) => work(&position)?,
                Err(fault) => self.report(&fault),
            }
        }
        self.tell_file_notices();
        let Self { count: all, faulty, .. } = self;
        if all == 0 && !signals.is_stopped() {
            return Err(self.error(phrase!(FileHasNoPositions)));
        }
        let shortfall = (faulty > 0).then(|| phrase!(FaultyPositions, faulty, all));
        Ok(Tally { used: all - faulty, shortfall })
    }

    /// Gives `take` each opening of one variant, which is that of `--variant` or else of the first
    /// opening. A game of other rules is reported and passed over. Any other fault is an error.
    pub(crate) fn for_each_of_one_variant(
        mut self,
        mut take: impl FnMut(Opening) -> Result<()>,
    ) -> Result<Tally> {
        while let Some(opening) = self.read_main_line() {
            match opening {
                Ok(opening) => {
                    self.reader.keep_to(opening.game.variant());
                    take(opening).within(self.path)?;
                }
                Err(error) if error.fault == Fault::Unsupported => self.report(&error),
                Err(error) => {
                    // A wrong guess of the encoding may be what explains it.
                    self.tell_file_notices();
                    return Err(self.error(error));
                }
            }
        }
        self.tell_file_notices();
        let Self { count: all, faulty: unused, .. } = self;
        if all == unused {
            let cause =
                if all == 0 { phrase!(FileHasNoPositions) } else { phrase!(FileHasNoUsableGames) };
            return Err(self.error(cause));
        }
        let shortfall = (unused > 0).then(|| phrase!(GamesOfOtherRules, unused, all));
        Ok(Tally { used: all - unused, shortfall })
    }

    /// The user is told of a fault in a game's variations or result, but it does not count.
    fn read_main_line(&mut self) -> Option<Result<Opening, Error>> {
        Some(self.read()?.or_else(|error| match &error.partial {
            Some(record) if error.main_line_is_sound => {
                self.tell(&error);
                Ok(Opening::from(*record.clone()))
            }
            _ => Err(error),
        }))
    }
}
