//! The settings that the shards of one variant and seed were played with, and their file.
//! docs/formats.md has the layout.

use std::path::Path;

use anyhow::{Context, Result, bail};
use damka_engine::Network;
use serde::{Deserialize, Serialize};

const VERSION: u32 = 1;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Settings {
    version: u32,
    games: u32,
    nodes: u64,
    /// The checksum of the network's file.
    network: u32,
    /// The most pieces that the endgame tables have.
    table_pieces: u32,
    /// The games start inside those tables.
    #[serde(default)]
    endings: bool,
}

/// What the files of all versions have in common.
#[derive(Deserialize)]
struct Versioned {
    version: u32,
}

impl Settings {
    pub(crate) fn new(games: u32, nodes: u64, network: &Network, table_pieces: u32) -> Self {
        let network = crc32fast::hash(&network.to_bytes());
        Self { version: VERSION, games, nodes, network, table_pieces, endings: false }
    }

    pub(crate) fn with_endings(self, endings: bool) -> Self {
        Self { endings, ..self }
    }

    pub(crate) fn read(path: &Path) -> Result<Self> {
        let name = || path.display().to_string();
        let bytes = std::fs::read(path).with_context(name)?;
        Self::from_json(&bytes).with_context(name)
    }

    pub(crate) fn to_json(&self) -> Result<String> {
        Ok(serde_json::to_string_pretty(self)? + "\n")
    }

    fn from_json(json: &[u8]) -> Result<Self> {
        let json = damka_files::without_byte_order_mark(json);
        let Versioned { version } =
            serde_json::from_slice(json).context("it is not a record of self-play settings")?;
        if version != VERSION {
            bail!("its format version is {version}, and this Damka reads {VERSION}");
        }
        Ok(serde_json::from_slice(json)?)
    }

    /// Those of these settings that are not as `wanted`, in words.
    pub(crate) fn differences(&self, wanted: &Self) -> Vec<String> {
        let mut differences = Vec::new();
        if self.games != wanted.games {
            differences.push(format!("--games {}", self.games));
        }
        if self.nodes != wanted.nodes {
            differences.push(format!("--nodes {}", self.nodes));
        }
        // The tables alone label endings.
        if self.network != wanted.network && !self.endings {
            differences.push("another network".to_owned());
        }
        if self.table_pieces != wanted.table_pieces {
            differences.push(format!("endgame tables of {} pieces", self.table_pieces));
        }
        if self.endings != wanted.endings {
            differences.push(if self.endings { "--endings" } else { "no --endings" }.to_owned());
        }
        differences
    }
}

#[cfg(test)]
mod tests {
    use damka_board::Variant;

    use super::*;

    const VERSION_ONE: &str = include_str!("../../tests/data/version-1-selfplay.json");

    #[test]
    fn settings_of_version_one_still_open_and_later_ones_are_refused() {
        let expected = Settings {
            version: 1,
            games: 1000,
            nodes: 700,
            network: 305_419_896,
            table_pieces: 5,
            endings: false,
        };
        assert_eq!(Settings::from_json(VERSION_ONE.as_bytes()).unwrap(), expected);
        let as_windows_saves = format!("\u{feff}{}", VERSION_ONE.replace('\n', "\r\n"));
        assert_eq!(Settings::from_json(as_windows_saves.as_bytes()).unwrap(), expected);
        let refusal = Settings::from_json(b"{\"version\": 2}").unwrap_err();
        assert!(refusal.to_string().contains("version is 2"));
    }

    #[test]
    fn every_difference_is_named() {
        let old = Settings::new(10, 20, Network::built_in(Variant::Russian), 3);
        let new = Settings::new(11, 21, Network::built_in(Variant::English), 4).with_endings(true);
        let expected = [
            "--games 10",
            "--nodes 20",
            "another network",
            "endgame tables of 3 pieces",
            "no --endings",
        ];
        assert_eq!(old.differences(&new), expected);
    }

    #[test]
    fn endings_go_on_with_any_network() {
        let with =
            |variant| Settings::new(10, 20, Network::built_in(variant), 3).with_endings(true);
        assert!(with(Variant::Russian).differences(&with(Variant::English)).is_empty());
    }
}
