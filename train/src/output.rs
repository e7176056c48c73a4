//! The folders and files that a command writes. Their errors name them.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use damka_files::{Author, Claim};

pub(crate) fn make_folder(path: &Path) -> Result<()> {
    std::fs::create_dir_all(path)
        .with_context(|| format!("{}: no folder can be made", path.display()))
}

/// `command` as the author of files. The user hears of each old file that it keeps.
pub(crate) fn author(command: &str) -> Author {
    Author::new(command, |kept| eprintln!("{kept}"))
}

/// A file that a command claims before it starts to work.
pub(crate) struct Output {
    /// As the user gave it.
    path: PathBuf,
    claim: Claim,
}

impl Output {
    pub(crate) fn claim(path: &Path) -> Result<Self> {
        let claim = Claim::new(path).with_context(|| path.display().to_string())?;
        Ok(Self { path: path.to_owned(), claim })
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// Wholly or not at all. An old file is kept unless it is `author`'s.
    pub(crate) fn replace_as(&self, author: &Author, bytes: &[u8]) -> Result<()> {
        self.claim.replace_as(author, bytes).with_context(|| self.path.display().to_string())
    }

    /// The same for a file that the command has read and goes on from.
    pub(crate) fn replace(&self, bytes: &[u8]) -> Result<()> {
        self.claim.replace(bytes).with_context(|| self.path.display().to_string())
    }
}
