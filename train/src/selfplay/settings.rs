//! The settings that the shards of one variant and seed were played with, and their file.
//! docs/formats.md has the layout.

use std::path::Path;

use damka_files::OutFile;
use damka_words::{Result, error};
use serde::{Deserialize, Serialize};

use crate::{json, shard};

pub(super) const VERSION: u64 = 1;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Settings {
    pub(super) version: u64,
    pub(super) games: u32,
    pub(super) nodes: u64,
    /// The checksum of the network's file.
    pub(super) network: u32,
    pub(super) table_pieces: u32,
    #[serde(default)]
    pub(super) endings: bool,
}

impl Settings {
    /// Claims the shards in `folder` whose names start with `series`, which is `VARIANT-SEED`. It
    /// refuses those that another run is playing, or that were played with other settings.
    pub(super) fn claim(&self, folder: &Path, series: &str) -> Result<OutFile> {
        let path = folder.join(format!("{series}.json"));
        let mut file = OutFile::claim(&path)?;
        let prefix = format!("{series}-");
        let shards = shard::shards_in(folder)?;
        let mut names = shards.iter().filter_map(|shard| shard.file_name()?.to_str());
        if !names.any(|name| name.starts_with(&prefix)) {
            file.replace(json::text(self) + "\n")?;
        } else if path.exists() {
            let differences = json::read::<Self>(&path, VERSION)?.differences(self).join(", ");
            if !differences.is_empty() {
                return Err(error!(OtherSelfPlay, series, differences).within(folder));
            }
        } else {
            // Writing the file now would vouch for shards of which nothing is known.
            eprintln!(
                "{}: its {series} shards have no record of their settings, and are kept; for other \
                 settings, choose another --seed or --out",
                folder.display()
            );
        }
        Ok(file)
    }

    /// Those of these settings that are not as `wanted`, in words.
    fn differences(&self, wanted: &Self) -> Vec<String> {
        let Self { games, nodes, network, table_pieces, endings, .. } = *self;
        let mut words = Vec::new();
        if games != wanted.games {
            words.push(format!("--games {games}"));
        }
        if nodes != wanted.nodes {
            words.push(format!("--nodes {nodes}"));
        }
        // The tables alone label endings.
        if network != wanted.network && !endings {
            words.push("another network".into());
        }
        if table_pieces != wanted.table_pieces {
            words.push(format!("endgame tables of {table_pieces} pieces"));
        }
        if endings != wanted.endings {
            words.push(if endings { "--endings" } else { "no --endings" }.into());
        }
        words
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const VERSION_ONE: &str = include_str!("../../tests/data/version-1-selfplay.json");

    fn parse(json: &[u8]) -> Result<Settings> {
        json::parse(json, VERSION)
    }

    fn settings(
        games: u32,
        nodes: u64,
        network: u32,
        table_pieces: u32,
        endings: bool,
    ) -> Settings {
        Settings { version: VERSION, games, nodes, network, table_pieces, endings }
    }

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
        assert_eq!(parse(VERSION_ONE.as_bytes()).unwrap(), expected);
        let as_windows_saves = format!("\u{feff}{}", VERSION_ONE.replace('\n', "\r\n"));
        assert_eq!(parse(as_windows_saves.as_bytes()).unwrap(), expected);
        let refusal = parse(b"{\"version\": 2}").unwrap_err();
        assert!(refusal.to_string().contains("version is 2"));
    }

    #[test]
    fn every_difference_is_named() {
        let old = settings(10, 20, 1, 3, false);
        let new = settings(11, 21, 2, 4, true);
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
        let with = |network| settings(10, 20, network, 3, true);
        assert!(with(1).differences(&with(2)).is_empty());
    }
}
