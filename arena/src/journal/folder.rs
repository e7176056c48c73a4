//! Chooses the folder of a match for which the user has named none.

use std::path::{Path, PathBuf};

use super::header::Header;
use super::reader::Reader;
use crate::file_names::JOURNAL_FILE;

const PREFIX: &str = "damka-match-";

/// A folder in the working directory, named by a checksum of the settings and the engines' files.
/// If there is none yet, but one was made for this match with another number of games or in an
/// earlier format, the match goes on in that.
pub(crate) fn default_folder(header: &Header) -> PathBuf {
    let mut sums: Vec<Vec<_>> = Vec::new();
    for files in header.files.iter().flatten() {
        sums.push(files.iter().map(|file| &file.sha256).collect());
    }
    let json = serde_json::to_vec(&(&header.settings, header.shard, sums)).unwrap_or_default();
    let own = PathBuf::from(format!("{PREFIX}{:08x}", crc32fast::hash(&json)));
    if own.join(JOURNAL_FILE).exists() {
        return own;
    }
    let entries = std::fs::read_dir(".").into_iter().flatten().flatten();
    entries
        .map(|entry| PathBuf::from(entry.file_name()))
        .filter(|folder| folder.to_str().is_some_and(is_default_name))
        .filter(|folder| holds(folder, header))
        .max_by_key(|folder| (journal_bytes(folder), folder.clone()))
        .unwrap_or(own)
}

fn is_default_name(name: &str) -> bool {
    name.strip_prefix(PREFIX).is_some_and(|checksum| {
        checksum.len() == 8 && checksum.bytes().all(|byte| byte.is_ascii_hexdigit())
    })
}

fn holds(folder: &Path, wanted: &Header) -> bool {
    let Ok((stored, _)) = Reader::open(folder) else { return false };
    stored.shard == wanted.shard && wanted.difference(&stored).is_none()
}

fn journal_bytes(folder: &Path) -> u64 {
    folder.join(JOURNAL_FILE).metadata().map_or(0, |journal| journal.len())
}
