//! A file that has each part as soon as it is finished, so that a run that is killed keeps its
//! work. An old file is never given up for a part of a new one, which grows beside it until then.

use std::fs::File;
use std::io::Write;
use std::path::Path;

use damka_words::{Context, Result};

use super::out_file::OutFile;
use super::provenance::Provenance;

/// Nothing is written before its first part.
pub struct GrowingFile {
    target: OutFile,
    /// Takes the text for as long as an old file is in the way.
    stand_in: Option<OutFile>,
    is_started: bool,
}

impl From<OutFile> for GrowingFile {
    fn from(target: OutFile) -> Self {
        Self { target, stand_in: None, is_started: false }
    }
}

impl GrowingFile {
    /// Where the text is, if there is any yet.
    pub fn written(&self) -> Option<&Path> {
        self.is_started.then(|| self.stand_in.as_ref().unwrap_or(&self.target).path())
    }

    /// The old file, if that is still in its place.
    pub fn unreplaced(&self) -> Option<&Path> {
        let path = self.target.path();
        (self.written() != Some(path) && path.exists()).then_some(path)
    }

    /// Adds `text` at the end.
    pub fn add(&mut self, text: &str) -> Result<()> {
        if let Some(path) = self.written() {
            let file = File::options().append(true).open(path);
            return file.and_then(|mut file| file.write_all(text.as_bytes())).within(path);
        }
        if let Some(old) = self.unreplaced() {
            // Renaming works only within one file system, and a link may lead to another.
            let model = if old.is_symlink() { &self.target.claim.path } else { old };
            self.stand_in = Some(OutFile::unused(model, "unfinished")?);
        }
        self.stand_in.as_mut().unwrap_or(&mut self.target).replace(text)?;
        self.is_started = true;
        Ok(())
    }

    /// Gives it the place of an old file, which is kept unless it has the same `provenance`.
    pub fn finish(&mut self, provenance: &Provenance) -> Result<()> {
        if let Some(stand_in) = &self.stand_in {
            let whole = &stand_in.claim.path;
            let file = File::options().append(true).open(whole).within(stand_in.path())?;
            self.target.replace_by(whole, &file, Some(provenance)).within(self.target.path())?;
            self.stand_in = None;
        } else if self.is_started {
            provenance.record(&self.target.claim.path);
        }
        Ok(())
    }
}
