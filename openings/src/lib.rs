//! Opening suites for matches, and opening books with their builder.
//!
//! ```
//! use damka_board::{Position, Variant};
//! use damka_openings::Book;
//!
//! let moves = Book::built_in(Variant::Russian).moves(&Position::start(Variant::Russian));
//! assert_eq!(moves.len(), 7);
//! ```

mod book;
mod builder;
mod suite;

use std::path::{Path, PathBuf};

pub use book::{Book, BookMove};
pub use builder::Builder;
pub use suite::{Opening, Suite, read_openings};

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
    fn new(path: &Path, cause: impl ToString) -> Self {
        Self { path: path.to_owned(), cause: cause.to_string() }
    }
}
