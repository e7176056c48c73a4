//! Shards, the files of training positions. docs/formats.md has the layout.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use bytemuck::{Pod, Zeroable};
use damka_board::Variant;
use damka_endgame::Outcome;

use crate::record::{Board, Record};

pub(crate) const EXTENSION: &str = "shard";
const MAGIC: &[u8; 8] = b"DAMKASHD";
const VERSION: u32 = 1;

const LOSS: i16 = -1;
const DRAW: i16 = 0;
const WIN: i16 = 1;
const NO_RESULT: i16 = 2;

/// The contents of a shard.
pub(crate) struct Shard {
    pub(crate) variant: Variant,
    pub(crate) records: Vec<Record>,
}

/// The error of a shard that is worth nothing, unlike one of a later version or a foreign file.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Damage {
    #[error("it is cut short")]
    CutShort,
    #[error("it is damaged")]
    WrongChecksum,
}

/// What comes between [`MAGIC`] and the records.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Header {
    version: u32,
    game_type: u32,
    checksum: u32,
}

/// A [`Record`] as the file has it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct StoredRecord {
    board: Board,
    outlook: f32,
    score: i16,
    result: i16,
}

impl StoredRecord {
    fn pack(record: &Record) -> Self {
        let result = match record.result {
            Some(Outcome::Loss) => LOSS,
            Some(Outcome::Draw) => DRAW,
            Some(Outcome::Win) => WIN,
            None => NO_RESULT,
        };
        Self { board: record.board, outlook: record.outlook, score: record.score, result }
    }

    fn unpack(self) -> Result<Record> {
        let result = match self.result {
            LOSS => Some(Outcome::Loss),
            DRAW => Some(Outcome::Draw),
            WIN => Some(Outcome::Win),
            NO_RESULT => None,
            unknown => bail!("a record has the unknown result {unknown}"),
        };
        Ok(Record { board: self.board, outlook: self.outlook, score: self.score, result })
    }
}

impl Shard {
    pub(crate) fn read(path: &Path) -> Result<Self> {
        let name = || path.display().to_string();
        let bytes = std::fs::read(path).with_context(name)?;
        Self::from_bytes(&bytes).with_context(name)
    }

    pub(crate) fn write(&self, path: &Path) -> Result<()> {
        damka_files::write_atomic(path, &self.to_bytes())
            .with_context(|| path.display().to_string())
    }

    fn from_bytes(bytes: &[u8]) -> Result<Self> {
        ensure!(!MAGIC.starts_with(bytes), Damage::CutShort);
        let rest = bytes.strip_prefix(MAGIC).context("it is not a Damka shard")?;
        let (header, body) = rest.split_at_checked(size_of::<Header>()).ok_or(Damage::CutShort)?;
        let Header { version, game_type, checksum } = bytemuck::pod_read_unaligned(header);
        if version != VERSION {
            bail!("its format version is {version}, and this Damka reads {VERSION}");
        }
        let stored = body.chunks_exact(size_of::<StoredRecord>());
        let is_intact = stored.remainder().is_empty() && crc32fast::hash(body) == checksum;
        ensure!(is_intact, Damage::WrongChecksum);
        let variant = u8::try_from(game_type)
            .ok()
            .and_then(Variant::from_game_type)
            .context("its variant is unknown")?;
        let mut records = Vec::with_capacity(stored.len());
        for bytes in stored {
            records.push(bytemuck::pod_read_unaligned::<StoredRecord>(bytes).unpack()?);
        }
        Ok(Self { variant, records })
    }

    fn to_bytes(&self) -> Vec<u8> {
        let stored: Vec<StoredRecord> = self.records.iter().map(StoredRecord::pack).collect();
        let body: &[u8] = bytemuck::cast_slice(&stored);
        let header = Header {
            version: VERSION,
            game_type: self.variant.game_type().into(),
            checksum: crc32fast::hash(body),
        };
        [MAGIC, bytemuck::bytes_of(&header), body].concat()
    }
}

/// In the order of their names.
pub(crate) fn shards_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in std::fs::read_dir(folder)? {
        let path = entry?.path();
        if path.extension().is_some_and(|extension| extension == EXTENSION) {
            paths.push(path);
        }
    }
    paths.sort();
    Ok(paths)
}

#[cfg(test)]
mod tests {
    use super::*;

    const VERSION_ONE: &[u8] = include_bytes!("../tests/data/version-1.shard");

    #[test]
    fn a_shard_of_version_one_still_opens() {
        let shard = Shard::from_bytes(VERSION_ONE).unwrap();
        assert_eq!(shard.variant, Variant::Russian);
        assert_eq!(shard.records.len(), 18);
        assert_eq!(shard.records[0].score, -347);
        assert_eq!(shard.to_bytes(), VERSION_ONE);
    }

    #[test]
    fn a_shard_that_is_cut_short_is_refused() {
        for length in 0..VERSION_ONE.len() {
            let error = Shard::from_bytes(&VERSION_ONE[..length]).err().unwrap();
            assert!(error.is::<Damage>(), "{length} bytes");
        }
    }
}
