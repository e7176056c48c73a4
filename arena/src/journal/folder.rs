//! Chooses the folder of a match for which the user has named none.

use std::path::{Path, PathBuf};

use super::format::JOURNAL_FILE;
use super::reader::Reader;
use crate::engines::Lineup;
use crate::settings::{Settings, Shard};

const PREFIX: &str = "damka-match-";
const CHECKSUM_DIGITS: usize = 8;

/// A folder in the working directory, named by a checksum of the settings and the engines' files.
/// If there is none yet, but one was made for this match with another number of games or in an
/// earlier format, the match goes on in that.
pub fn default_folder(settings: &Settings, shard: Shard, lineup: &Lineup) -> PathBuf {
    let files = lineup.digests();
    let json = serde_json::to_vec(&(settings, shard, files.sums())).unwrap_or_default();
    let own = PathBuf::from(format!("{PREFIX}{:0CHECKSUM_DIGITS$x}", crc32fast::hash(&json)));
    if own.join(JOURNAL_FILE).exists() {
        return own;
    }
    default_folders()
        .into_iter()
        .filter(|folder| holds(folder, settings, shard, lineup))
        .max_by_key(|folder| journal_bytes(folder))
        .unwrap_or(own)
}

/// In the order of their names. What cannot be read is left out.
fn default_folders() -> Vec<PathBuf> {
    let Ok(entries) = std::fs::read_dir(".") else {
        return Vec::new();
    };
    let mut folders = Vec::new();
    for entry in entries.flatten() {
        if entry.file_name().to_str().is_some_and(is_default_name) {
            folders.push(PathBuf::from(entry.file_name()));
        }
    }
    folders.sort();
    folders
}

fn is_default_name(name: &str) -> bool {
    name.strip_prefix(PREFIX).is_some_and(|checksum| {
        checksum.len() == CHECKSUM_DIGITS && checksum.bytes().all(|byte| byte.is_ascii_hexdigit())
    })
}

fn holds(folder: &Path, settings: &Settings, shard: Shard, lineup: &Lineup) -> bool {
    Reader::open(folder).is_ok_and(|Reader { mut header, .. }| {
        lineup.forget_written(&mut header.files);
        header.shard == shard && header.difference(settings, Some(&lineup.digests())).is_none()
    })
}

fn journal_bytes(folder: &Path) -> u64 {
    folder.join(JOURNAL_FILE).metadata().map_or(0, |journal| journal.len())
}
