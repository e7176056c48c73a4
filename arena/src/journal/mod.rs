//! The record of a match: a header line, then a line of JSON for each finished game. The PDN file
//! beside it is derived from it. docs/formats.md has the layout.

mod checksum;
mod folder;
mod header;
mod merge;
mod reader;
mod writer;

pub(crate) use folder::default_folder;
pub(crate) use header::Header;
pub use merge::merge;
pub(crate) use writer::Journal;
