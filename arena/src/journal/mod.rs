//! The record of a match: a header line, then a line of JSON for each finished game. The PDN file
//! beside it is derived from it. docs/formats.md has the layout.

mod folder;
mod format;
mod merge;
mod reader;
mod seal;
mod writer;

pub use folder::default_folder;
pub use format::GAMES_FILE;
pub(crate) use format::is_match_file;
pub use merge::merge;
pub(crate) use writer::Journal;
pub use writer::Past;
