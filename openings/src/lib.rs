//! Opening suites for matches, and opening books with their builder.
//!
//! ```
//! use damka_board::{Position, Variant};
//! use damka_openings::Book;
//!
//! let moves = Book::built_in(Variant::Russian).moves(&Position::start(Variant::Russian));
//! assert_eq!(moves.len(), 7);
//! ```
//!
//! `Builder` needs threads, so it comes with the default feature `os`.

mod book;
mod book_entries;
mod book_file;
#[cfg(feature = "os")]
mod builder;
mod list;
mod list_line;
mod opening;
mod reader;
mod suite;

pub use book::{Book, BookMove};
#[cfg(feature = "os")]
pub use builder::Builder;
pub use opening::Opening;
pub use reader::OpeningReader;
pub use suite::Suite;
