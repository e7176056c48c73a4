//! The files that `--out` names.

use std::path::{Path, PathBuf};

use damka_files::{Provenance, same_file};
use damka_words::{Result, ensure, phrase};

use crate::arguments::misuse;
use crate::output::tell;

/// That of the files of `command`. The user hears of each old file that is kept.
pub(crate) fn provenance(command: &str) -> Provenance {
    Provenance::new(command, tell)
}

/// Claims an output, which can be neither `-` nor one of `inputs`.
pub(crate) fn claim(path: &Path, inputs: &[PathBuf]) -> Result<damka_files::OutFile> {
    if path == Path::new("-") {
        return Err(misuse(phrase!(OutputNeedsName)));
    }
    ensure!(!inputs.iter().any(|input| same_file(input, path)), InputIsOutput, path);
    damka_files::OutFile::claim(path)
}

// SHIM: use `provenance`, `claim` and damka_files::OutFile in place of all that follows.
pub(crate) use provenance as author;

pub(crate) fn require_file_name(path: &Path) -> Result<()> {
    if path == Path::new("-") { Err(misuse(phrase!(OutputNeedsName))) } else { Ok(()) }
}

pub(crate) struct OutFile(damka_files::OutFile, Provenance);

impl OutFile {
    pub(crate) fn create(path: &Path, author: Provenance) -> Result<Self> {
        Ok(Self(claim(path, &[])?, author))
    }

    pub(crate) fn write_line(&mut self, text: &str) -> Result<()> {
        self.0.write(format!("{text}\n"))
    }

    pub(crate) fn with_faults(self, has_faults: bool) -> Self {
        Self(self.0, self.1.with_faults(has_faults))
    }

    pub(crate) fn finish(mut self) -> Result<()> {
        self.0.commit_as(&self.1)
    }
}
