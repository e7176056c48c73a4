//! Reads a whole file, within a limit.

use std::io::Read;
use std::path::Path;
use std::{fs, io};

use damka_words::error;

/// The file must be a plain one, since a device or a pipe might never end.
pub fn read_plain(path: &Path, max_bytes: u64) -> io::Result<Vec<u8>> {
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() {
        return Err(io::Error::other(error!(NotAPlainFile)));
    }
    if metadata.len() > max_bytes {
        return Err(too_large(max_bytes));
    }
    fs::read(path)
}

pub fn read_stdin(max_bytes: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    io::stdin().take(max_bytes + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > max_bytes { Err(too_large(max_bytes)) } else { Ok(bytes) }
}

fn too_large(max_bytes: u64) -> io::Error {
    io::Error::other(error!(FileTooLarge, megabytes = max_bytes >> 20))
}
