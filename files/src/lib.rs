//! File handling shared by Damka's own crates. Not part of the stable interface.

mod atomic;
mod text;

pub use atomic::{AtomicFile, remove_leftovers, write_atomic};
pub use text::{Lines, MAX_LINE_BYTES, decode_line};

/// All of a file, which must be a plain one: a device or a pipe might never end.
pub fn read_plain(path: &std::path::Path) -> std::io::Result<Vec<u8>> {
    if !std::fs::metadata(path)?.is_file() {
        return Err(std::io::Error::other("it is not a plain file"));
    }
    std::fs::read(path)
}

/// Whether two paths lead to one existing file.
pub fn same_file(first: &std::path::Path, second: &std::path::Path) -> bool {
    same_file::is_same_file(first, second).unwrap_or(false)
}
