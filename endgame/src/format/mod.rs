//! The files in which tables are kept, and how they are read. docs/formats.md has the layout.
//!
//! A file is a header and a body. The body holds a value for each index, in blocks that are
//! run-length coded and then Huffman coded, so that a probe decodes one small block.

pub(crate) mod block_cache;
pub(crate) mod contents;
pub(crate) mod file;
pub(crate) mod header;
pub(crate) mod huffman;
pub(crate) mod id;
pub(crate) mod runs;
