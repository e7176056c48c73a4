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
    let lists = header.files.iter().flatten();
    let sums: Vec<Vec<_>> =
        lists.map(|files| files.iter().map(|it| &it.sha256).collect()).collect();
    let json = serde_json::to_vec(&(&header.settings, header.shard, sums)).unwrap_or_default();
    let own = PathBuf::from(format!("{PREFIX}{:08x}", crc32fast::hash(&json)));
    if own.join(JOURNAL_FILE).exists() {
        return own;
    }
    // What cannot be read is left out.
    let names = std::fs::read_dir(".").into_iter().flatten().flatten().map(|it| it.file_name());
    names
        .filter(|name| name.to_str().is_some_and(is_default_name))
        .map(PathBuf::from)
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
    Reader::open(folder).is_ok_and(|(stored, _)| {
        stored.shard == wanted.shard && wanted.difference(&stored).is_none()
    })
}

fn journal_bytes(folder: &Path) -> u64 {
    folder.join(JOURNAL_FILE).metadata().map_or(0, |journal| journal.len())
}
