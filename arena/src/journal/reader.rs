//! Reads a journal, which a kill may have cut short.

use std::fmt::Display;
use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;

use super::format::{Header, JOURNAL_FILE, UNSEALED_VERSION, VERSION};
use super::seal::Seal;
use crate::digest::EngineDigests;
use crate::entry::Entry;
use crate::error::Error;
use crate::results::{Added, Results};
use crate::settings::Settings;

const MAX_LINE_BYTES: u64 = 16 << 20;
const BAD_CHECKSUM: &str = "its checksum does not fit";

pub(super) struct Reader {
    pub(super) header: Header,
    lines: JsonLines,
}

impl Reader {
    pub(super) fn open(folder: &Path) -> Result<Self, Error> {
        let mut lines = JsonLines::open(folder.join(JOURNAL_FILE))?;
        let (first, seal) = lines.next()?.unwrap_or((serde_json::Value::Null, Seal::Absent));
        let Some(version) = first["damka_match"].as_u64() else {
            return Err(lines.error("it is not the journal of a Damka match"));
        };
        if !(UNSEALED_VERSION..=VERSION).contains(&version) {
            let cause =
                format!("its format version is {version}, and this Damka reads up to {VERSION}");
            return Err(lines.error(cause));
        }
        if seal != expected_seal(version) {
            return Err(lines.error(format!("it is damaged ({BAD_CHECKSUM})")));
        }
        let header = serde_json::from_value(first).map_err(|cause| lines.error(cause))?;
        Ok(Self { header, lines })
    }

    pub(super) fn path(&self) -> &Path {
        &self.lines.path
    }

    /// The length of what has been read, without a last line that was cut off.
    pub(super) fn intact_bytes(&self) -> u64 {
        self.lines.intact_bytes
    }

    /// Refuses the journal of a match with other settings or engines. `advice` ends the message.
    pub(super) fn require_match(
        &self,
        settings: &Settings,
        files: Option<&EngineDigests>,
        advice: &str,
    ) -> Result<(), Error> {
        let Some(difference) = self.header.difference(settings, files) else {
            return Ok(());
        };
        Err(Error::file(self.path(), format!("it holds a match with {difference}; {advice}")))
    }

    /// The next line's game, once it has been found unchanged.
    pub(super) fn next_game(&mut self) -> Result<Option<Entry>, Error> {
        let Some((entry, seal)) = self.lines.next::<Entry>()? else {
            return Ok(None);
        };
        let damage = if seal != expected_seal(self.header.version) {
            BAD_CHECKSUM
        } else if seal == Seal::Absent && entry.contradicts_itself(self.header.settings.variant) {
            "its game's number or result is not that of its PDN"
        } else {
            return Ok(Some(entry));
        };
        let advice = "delete the line, and the match plays that game again";
        Err(self.lines.error(format!("it is damaged ({damage}); {advice}")))
    }

    /// Finds the next game that `results` lacks, and adds it to them.
    pub(super) fn add_next_game(&mut self, results: &mut Results) -> Result<Option<Entry>, Error> {
        while let Some(entry) = self.next_game()? {
            match results.add(&entry) {
                Added::New => return Ok(Some(entry)),
                Added::AlreadyCounted => {}
                Added::NotOfThisMatch => {
                    return Err(self.lines.error("it is not a game of this match"));
                }
            }
        }
        Ok(None)
    }
}

fn expected_seal(version: u64) -> Seal {
    if version == UNSEALED_VERSION { Seal::Absent } else { Seal::Sound }
}

/// A file with a JSON value on each line.
struct JsonLines {
    path: PathBuf,
    file: BufReader<File>,
    line_number: usize,
    intact_bytes: u64,
}

impl JsonLines {
    fn open(path: PathBuf) -> Result<Self, Error> {
        let file = File::open(&path).map_err(|cause| Error::file(&path, cause))?;
        Ok(Self { path, file: BufReader::new(file), line_number: 0, intact_bytes: 0 })
    }

    /// Skips blank lines. A last line that stops short was cut off by a kill, and is ignored.
    fn next<T: DeserializeOwned>(&mut self) -> Result<Option<(T, Seal)>, Error> {
        loop {
            let line = self.read_line()?;
            let length = line.len() as u64;
            let is_at_end = !line.ends_with(b"\n") && length < MAX_LINE_BYTES;
            let text = damka_files::without_byte_order_mark(&line).trim_ascii();
            match serde_json::from_slice(text) {
                Ok(value) => {
                    self.intact_bytes += length;
                    return Ok(Some((value, Seal::of(text))));
                }
                Err(_) if is_at_end => return Ok(None),
                Err(_) if text.is_empty() => self.intact_bytes += length,
                Err(cause) => return Err(self.error(format!("it is damaged ({cause})"))),
            }
        }
    }

    fn read_line(&mut self) -> Result<Vec<u8>, Error> {
        self.line_number += 1;
        let mut line = Vec::new();
        let read = self.file.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut line);
        read.map_err(|cause| self.error(cause))?;
        Ok(line)
    }

    fn error(&self, cause: impl Display) -> Error {
        Error::file(&self.path, format!("line {}: {cause}", self.line_number))
    }
}
