//! The shards of one variant and seed in a folder, which may also hold those of others.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use damka_board::Variant;

use super::settings::Settings;
use crate::output::Output;
use crate::shard;

pub(crate) struct Series {
    folder: PathBuf,
    /// `VARIANT-SEED`, with which the names of its files start.
    name: String,
    /// Its claim stands for the whole series.
    settings_file: Output,
}

impl Series {
    /// Refuses a series that another run is playing, or that was played with other settings.
    pub(crate) fn claim(
        folder: &Path,
        variant: Variant,
        seed: u64,
        settings: &Settings,
    ) -> Result<Self> {
        let name = format!("{variant}-{seed}");
        let settings_file = Output::claim(&folder.join(format!("{name}.json")))?;
        let series = Self { folder: folder.to_owned(), name, settings_file };
        if series.has_shards().with_context(|| folder.display().to_string())? {
            series.require(settings)?;
        } else {
            series.settings_file.replace(settings.to_json()?.as_bytes())?;
        }
        Ok(series)
    }

    pub(crate) fn shard_path(&self, number: u64) -> PathBuf {
        self.folder.join(format!("{}-{number:05}.{}", self.name, shard::EXTENSION))
    }

    fn has_shards(&self) -> Result<bool> {
        let prefix = format!("{}-", self.name);
        let is_own = |path: &PathBuf| {
            path.file_name().unwrap_or_default().to_string_lossy().starts_with(&prefix)
        };
        Ok(shard::shards_in(&self.folder)?.iter().any(is_own))
    }

    fn require(&self, settings: &Settings) -> Result<()> {
        let shards = format!("{}: its {} shards", self.folder.display(), self.name);
        if !self.settings_file.path().exists() {
            // Writing the file now would vouch for shards of which nothing is known.
            eprintln!(
                "{shards} have no record of their settings, and are kept; for other settings, \
                 choose another --seed or --out"
            );
            return Ok(());
        }
        let differences = Settings::read(self.settings_file.path())?.differences(settings);
        ensure!(
            differences.is_empty(),
            "{shards} were played with other settings ({}); choose another --seed or --out",
            differences.join(", ")
        );
        Ok(())
    }
}
