//! Shards, the files of training positions. docs/formats.md has the layout.

use std::path::{Path, PathBuf};

use bytemuck::{Pod, Zeroable};
use damka_board::Variant;
use damka_words::{Context, Result, bail, ensure};

use crate::record::{NO_RESULT, Record};

const MAGIC: &[u8; 8] = b"DAMKASHD";
const VERSION: u32 = 1;

/// What comes between [`MAGIC`] and the records.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Header {
    version: u32,
    game_type: u32,
    checksum: u32,
}

/// The code is `Damaged` if the file is worth nothing, unlike a later version or a foreign file.
pub(crate) fn read(path: &Path, variant: Variant) -> Result<Vec<Record>> {
    from_bytes(&std::fs::read(path).within(path)?, variant).within(path)
}

fn from_bytes(bytes: &[u8], variant: Variant) -> Result<Vec<Record>> {
    ensure!(!MAGIC.starts_with(bytes), Damaged);
    let Some(rest) = bytes.strip_prefix(MAGIC) else { bail!(NotOfThisCommand) };
    let Some((header, body)) = rest.split_at_checked(size_of::<Header>()) else { bail!(Damaged) };
    let Header { version, game_type, checksum } = bytemuck::pod_read_unaligned(header);
    ensure!(version == VERSION, UnknownVersion, version, latest = VERSION);
    let is_whole = body.len().is_multiple_of(size_of::<Record>());
    ensure!(is_whole && crc32fast::hash(body) == checksum, Damaged);
    let Some(own) = u8::try_from(game_type).ok().and_then(Variant::from_game_type) else {
        bail!(NotOfThisCommand)
    };
    ensure!(own == variant, ShardOfOtherVariant, own = own.name(), variant = variant.name());
    let records: Vec<Record> = bytemuck::pod_collect_to_vec(body);
    ensure!(records.iter().all(|it| (-1..=NO_RESULT).contains(&it.result)), NotOfThisCommand);
    Ok(records)
}

pub(crate) fn to_bytes(records: &[Record], variant: Variant) -> Vec<u8> {
    let body: &[u8] = bytemuck::cast_slice(records);
    let game_type = variant.game_type().into();
    let header = Header { version: VERSION, game_type, checksum: crc32fast::hash(body) };
    [MAGIC, bytemuck::bytes_of(&header), body].concat()
}

/// In the order of their names.
pub(crate) fn shards_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in std::fs::read_dir(folder).within(folder)? {
        paths.push(entry.within(folder)?.path());
    }
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "shard"));
    paths.sort();
    Ok(paths)
}

#[cfg(test)]
mod tests {
    use super::*;

    const VERSION_ONE: &[u8] = include_bytes!("../tests/data/version-1.shard");

    #[test]
    fn a_shard_of_version_one_still_opens() {
        let records = from_bytes(VERSION_ONE, Variant::Russian).unwrap();
        assert_eq!(records.len(), 18);
        assert_eq!(records[0].score, -347);
        assert_eq!(to_bytes(&records, Variant::Russian), VERSION_ONE);
    }

    #[test]
    fn a_shard_that_is_cut_short_is_refused() {
        for length in 0..VERSION_ONE.len() {
            let error = from_bytes(&VERSION_ONE[..length], Variant::Russian).err().unwrap();
            assert_eq!(error.code(), damka_words::Code::Damaged, "{length} bytes");
        }
    }
}
