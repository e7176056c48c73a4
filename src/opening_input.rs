//! A user's file of positions or openings, as `--batch` and `book build --seed` read it.

use std::io;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use damka_board::Variant;
use damka_openings::{Encoding, Opening, OpeningReader};
use damka_player::Signals;

use crate::output::{note, note_doubts, note_skipped_text};

/// The openings of a file, or of standard input if `path` is `-`.
pub(crate) fn open(
    path: &Path,
    variant: Variant,
    encoding: Option<Encoding>,
) -> Result<OpeningReader<'static>> {
    if path == Path::new("-") {
        return OpeningReader::new(io::stdin(), path, variant, encoding).context("-");
    }
    Ok(OpeningReader::open(path, variant, encoding)?)
}

/// Gives `work` each position of a batch, until `signals` stop it. A faulty one is reported and
/// passed over, and counted in the result.
pub(crate) fn for_each(
    path: &Path,
    mut positions: OpeningReader,
    signals: &Signals,
    mut work: impl FnMut(&Opening) -> Result<()>,
) -> Result<Tally> {
    let mut tally = Tally { all: 0, faulty: 0 };
    while !signals.is_stopped()
        && let Some(position) = positions.next()
    {
        tally.all += 1;
        match position {
            Ok(position) => work(&position)?,
            Err(fault) => {
                note!("{}: {fault}", path.display());
                match fault.main_line {
                    Some(main_line) => work(&main_line)?,
                    None => tally.faulty += 1,
                }
            }
        }
    }
    note_reading(path, &positions);
    ensure!(tally.all > 0 || signals.is_stopped(), "{}: it holds no positions", path.display());
    Ok(tally)
}

/// The positions of a batch.
#[must_use]
pub(crate) struct Tally {
    all: usize,
    faulty: usize,
}

impl Tally {
    pub(crate) fn fail_if_faulty(self) -> Result<()> {
        ensure!(self.faulty == 0, "faulty positions: {} of {}", self.faulty, self.all);
        Ok(())
    }
}

/// Tells the user of text that has been passed over or may be garbled.
pub(crate) fn note_reading(path: &Path, openings: &OpeningReader) {
    note_skipped_text(path, openings.skipped_text());
    note_doubts(path, &openings.doubts());
}
