//! The crate's error type.

use std::path::{Path, PathBuf};

use crate::settings::Entrant;

/// Why a match cannot be played or reported.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{}: {cause}", .path.display())]
    File { path: PathBuf, cause: String },
    #[error("engine '{command}': {cause}")]
    Engine { command: String, cause: String },
    #[error(transparent)]
    Openings(#[from] damka_openings::Error),
}

impl Error {
    pub(crate) fn file(path: &Path, cause: impl ToString) -> Self {
        Self::File { path: path.to_owned(), cause: cause.to_string() }
    }

    pub(crate) fn engine(entrant: &Entrant, cause: impl ToString) -> Self {
        let command = if entrant.command.is_empty() { "damka" } else { &entrant.command };
        Self::Engine { command: command.to_owned(), cause: cause.to_string() }
    }
}

impl From<Error> for damka_words::Error {
    fn from(error: Error) -> Self {
        damka_words::error!(Foreign, message = error.to_string())
    }
}
