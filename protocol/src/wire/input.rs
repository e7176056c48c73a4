//! Reads lines of a limited length, so that the other program cannot fill the memory.

use std::io::{BufRead, Read};

/// The longest line that is read, in bytes.
pub const MAX_LINE_BYTES: usize = 1 << 16;

/// A line, or the start of one.
pub struct Line {
    /// With its line end, if it has one.
    pub text: String,
    /// It is longer than [`MAX_LINE_BYTES`], and the rest is still to be read.
    pub is_cut: bool,
}

/// `None` once the stream has ended or failed.
pub fn read_line(source: &mut impl BufRead) -> Option<Line> {
    let mut bytes = Vec::new();
    let length = source.take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut bytes).ok()?;
    let is_cut = length > MAX_LINE_BYTES && !bytes.ends_with(b"\n");
    (length > 0).then(|| Line { text: damka_files::decode_line(&bytes).into_owned(), is_cut })
}
