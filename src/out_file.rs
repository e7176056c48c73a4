//! The file that `--out` names.

use std::io::Write;
use std::path::{Path, PathBuf};

use damka_files::{AtomicFile, Author};
use damka_words::{Context, Result};

use crate::arguments::misuse;
use crate::output::note;

/// `command` as the author of files. The user hears of each old file that it keeps.
pub(crate) fn author(command: &str) -> Author {
    Author::new(command, |kept| note!("{kept}"))
}

/// Refuses `-` for an output that cannot go to standard output.
pub(crate) fn require_file_name(path: &Path) -> Result<()> {
    if !(path != Path::new("-")) {
        return Err(misuse(crate::untyped_anyhow!("an output needs the name of a file")));
    }
    Ok(())
}

/// It replaces an old file only when it is finished, and only if that is its author's own.
pub(crate) struct OutFile {
    path: PathBuf,
    file: AtomicFile,
    author: Author,
}

impl OutFile {
    pub(crate) fn create(path: &Path, author: Author) -> Result<Self> {
        require_file_name(path)?;
        let file = AtomicFile::create(path).within(path.display().to_string())?;
        Ok(Self { path: path.to_owned(), file, author })
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    pub(crate) fn write_line(&mut self, text: &str) -> Result<()> {
        writeln!(self.file, "{text}").within(self.path.display().to_string())
    }

    /// See [`Author::with_faults`].
    pub(crate) fn with_faults(self, has_faults: bool) -> Self {
        Self { author: self.author.with_faults(has_faults), ..self }
    }

    pub(crate) fn finish(self) -> Result<()> {
        self.file.commit_as(&self.author).within(self.path.display().to_string())
    }
}
