//! Reads a journal, which a kill may have cut short.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use damka_words::{Context, Error, Result, bail, ensure, error, phrase};
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::checksum;
use super::header::{Header, VERSION};
use crate::file_names::JOURNAL_FILE;
use crate::game_record::GameRecord;
use crate::schedule::Schedule;

const MAX_LINE_BYTES: u64 = 16 << 20;

pub(super) struct Reader {
    pub(super) path: PathBuf,
    file: BufReader<File>,
    line: usize,
}

impl Reader {
    pub(super) fn open(folder: &Path) -> Result<(Header, Self)> {
        let path = folder.join(JOURNAL_FILE);
        let file = BufReader::new(File::open(&path).within(&path)?);
        let mut reader = Self { path, file, line: 0 };
        let header = reader.read_header().map_err(|cause| reader.placed(cause))?;
        Ok((header, reader))
    }

    pub(super) fn next_game(&mut self, header: &Header) -> Result<Option<GameRecord>> {
        self.read_game(header).map_err(|cause| self.placed(cause))
    }

    fn read_header(&mut self) -> Result<Header> {
        let (first, fits) = self.read_line::<Value>()?.unwrap_or_default();
        let Some(version) = first["damka_match"].as_u64() else { bail!(NotAJournal) };
        ensure!((1..=VERSION).contains(&version), UnknownVersion, version, latest = VERSION);
        ensure!(is_sound(fits, version), DamagedLine, cause = phrase!(WrongLineChecksum));
        serde_json::from_value(first).map_err(unreadable)
    }

    fn read_game(&mut self, header: &Header) -> Result<Option<GameRecord>> {
        let Some((record, fits)) = self.read_line::<GameRecord>()? else {
            return Ok(None);
        };
        ensure!(is_sound(fits, header.version), DamagedGame, cause = phrase!(WrongLineChecksum));
        if fits.is_none() && record.contradicts_itself(header.settings.variant) {
            bail!(DamagedGame, cause = phrase!(LineAgainstPdn));
        }
        let game = Schedule::new(&header.settings, header.shard).game(record.game);
        ensure!(game.is_some() && record.white_half_points <= 2, NotOfThisMatch);
        Ok(Some(record))
    }

    /// Skips blank lines. A last line that stops short was cut off by a kill, and is ignored.
    fn read_line<T: DeserializeOwned>(&mut self) -> Result<Option<(T, Option<bool>)>> {
        loop {
            self.line += 1;
            let mut line = Vec::new();
            let length = self.file.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut line)?;
            let is_at_end = !line.ends_with(b"\n") && (length as u64) < MAX_LINE_BYTES;
            let text = damka_files::without_byte_order_mark(&line).trim_ascii();
            match serde_json::from_slice(text) {
                Ok(value) => return Ok(Some((value, checksum::fits(text)))),
                Err(_) if is_at_end => return Ok(None),
                Err(_) if text.is_empty() => {}
                Err(cause) => return Err(unreadable(cause)),
            }
        }
    }

    fn placed(&self, cause: Error) -> Error {
        cause.within(phrase!(AtLine, line = self.line)).within(&self.path)
    }
}

/// Version 1 has no checksums.
fn is_sound(checksum_fits: Option<bool>, version: u64) -> bool {
    checksum_fits == (version > 1).then_some(true)
}

fn unreadable(cause: serde_json::Error) -> Error {
    error!(DamagedLine, cause = phrase!(Foreign, message = cause.to_string()))
}
