//! The files of a match's folder, and the journal's first line.

use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::digest::EngineDigests;
use crate::settings::{Settings, Shard};

pub(super) const JOURNAL_FILE: &str = "journal.jsonl";
/// The name of the PDN file in a match's folder.
pub const GAMES_FILE: &str = "games.pdn";
pub(super) const VERSION: u64 = 2;
/// This version has no checksums, and no digests of the engines' files.
pub(super) const UNSEALED_VERSION: u64 = 1;

#[derive(Serialize, Deserialize)]
pub(super) struct Header {
    #[serde(rename = "damka_match")]
    pub(super) version: u64,
    pub(super) settings: Settings,
    pub(super) shard: Shard,
    /// The engines' names in the results.
    pub(super) names: Vec<String>,
    /// `None` in [`UNSEALED_VERSION`].
    pub(super) files: Option<EngineDigests>,
}

impl Header {
    /// Says what makes a match with these `settings` and `files` another one, if anything does.
    /// Files that are not known cannot differ.
    pub(super) fn difference(
        &self,
        settings: &Settings,
        files: Option<&EngineDigests>,
    ) -> Option<String> {
        let names = self.settings.differences(settings);
        if !names.is_empty() {
            return Some(format!("other settings ({})", names.join(", ")));
        }
        Some(format!("other engines ({})", self.files.as_ref()?.difference(files?)?))
    }
}

/// Whether `path` has the name of a file that a match needs in its folder.
pub(crate) fn is_match_file(path: &Path) -> bool {
    path.ends_with(JOURNAL_FILE) || path.ends_with(GAMES_FILE)
}
