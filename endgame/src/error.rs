//! The crate's errors.

use std::io;
use std::path::{Path, PathBuf};

use crate::material::MAX_PIECES;

/// Why tables could not be built or used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A number of pieces for which there are no tables.
    #[error("tables hold 2 to {MAX_PIECES} pieces, not {0}")]
    Pieces(u32),
    /// A table of this many megabytes would not fit in memory.
    #[error("not enough memory for a table of {0} MB")]
    Memory(usize),
    /// A build would need more memory than it may use, or than is free.
    #[error(
        "{table} needs {needed} MB of memory with {threads} thread(s), and {available} MB are available"
    )]
    #[non_exhaustive]
    TooLittleMemory {
        /// The name of the table that needs most.
        table: String,
        /// The megabytes that it needs.
        needed: u64,
        /// The threads for which that holds. Fewer may need less.
        threads: usize,
        /// The megabytes that it could have.
        available: u64,
    },
    /// A name that no table has.
    #[error("no table is called '{0}'; a name is like 2m1k-1m1k, with {MAX_PIECES} pieces at most")]
    UnknownTable(String),
    /// A file or folder is missing, is damaged, is not what its name says, or cannot be written.
    #[error("{}: {cause}", .path.display())]
    #[non_exhaustive]
    File {
        /// The file or folder.
        path: PathBuf,
        /// What is wrong with it.
        cause: String,
    },
}

impl Error {
    pub(crate) fn file(path: &Path, cause: impl ToString) -> Self {
        Self::File { path: path.to_owned(), cause: cause.to_string() }
    }

    /// For `map_err`: turns a failure to read or write `path` into an error that names it.
    pub(crate) fn io(path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| match cause.kind() {
            io::ErrorKind::NotFound => Self::file(path, "it is missing"),
            _ => Self::file(path, cause),
        }
    }
}
