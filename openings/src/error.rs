//! What can be wrong with a file, or with one opening in it.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use damka_pdn::Fault;

use crate::opening::Opening;

/// A file that cannot be used.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{}: {cause}", .path.display())]
#[non_exhaustive]
pub struct Error {
    /// The file.
    pub path: PathBuf,
    /// What is wrong, and where.
    pub cause: String,
}

impl Error {
    pub(crate) fn new(path: &Path, cause: impl ToString) -> Self {
        Self { path: path.to_owned(), cause: cause.to_string() }
    }
}

/// An opening that cannot be read. Those after it still can, unless the input itself has failed.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
pub struct BadOpening {
    /// The line of the fault, from 1.
    pub line: usize,
    /// The opening all the same, if it is a game that has faults only in its variations or result.
    pub main_line: Option<Box<Opening>>,
    /// It is a game that Damka does not play, or not of the variant that is wanted.
    pub has_other_rules: bool,
    /// The place and the cause.
    message: String,
}

impl BadOpening {
    pub(crate) fn on_line(line: usize, cause: impl Display) -> Self {
        Self {
            line,
            main_line: None,
            has_other_rules: false,
            message: format!("line {line}: {cause}"),
        }
    }
}

impl From<damka_pdn::Error> for BadOpening {
    fn from(error: damka_pdn::Error) -> Self {
        let message = error.to_string();
        let main_line = match error.partial {
            Some(record) if error.main_line_is_sound => Some(Box::new(Opening::of_game(*record))),
            _ => None,
        };
        let has_other_rules = error.fault == Fault::Unsupported && main_line.is_none();
        Self { line: error.line, main_line, has_other_rules, message }
    }
}
