//! The journal's first line, which says what match it holds.

use std::path::PathBuf;

use damka_words::{Phrase, phrase};
use serde::{Deserialize, Serialize};

use crate::engines::{Engine, FileHash};
use crate::settings::{Settings, Shard};

/// Version 1 has no checksums, and does not know the engines' files.
pub(super) const VERSION: u64 = 2;

#[derive(Serialize, Deserialize)]
pub(crate) struct Header {
    #[serde(rename = "damka_match")]
    pub(super) version: u64,
    pub(super) settings: Settings,
    pub(super) shard: Shard,
    /// The engines' names in the results.
    pub(super) names: Vec<String>,
    /// Those of each engine. `None` in version 1.
    pub(super) files: Option<Vec<Vec<FileHash>>>,
    /// What each engine is now said to write, which an earlier run may have counted as its own.
    #[serde(skip)]
    writes: Vec<Vec<PathBuf>>,
}

impl Header {
    pub(crate) fn new(settings: &Settings, shard: Shard, engines: &[Engine]) -> Self {
        let unique_name = |(Engine { name, .. }, number): (&Engine, usize)| {
            let namesakes = engines.iter().filter(|other| other.name == *name).count();
            if namesakes > 1 { format!("{name} #{number}") } else { name.clone() }
        };
        let hashes = |engine: &Engine| engine.files.iter().map(|file| file.hash.clone()).collect();
        Self {
            version: VERSION,
            settings: settings.clone(),
            shard,
            names: engines.iter().zip(1..).map(unique_name).collect(),
            files: Some(engines.iter().map(hashes).collect()),
            writes: engines.iter().map(|engine| engine.paths.writes.clone()).collect(),
        }
    }

    /// What makes `stored` another match, if anything does. Files that are not known cannot differ.
    pub(super) fn difference(&self, stored: &Self) -> Option<Phrase> {
        let names = stored.settings.differences(&self.settings);
        if !names.is_empty() {
            return Some(phrase!(OtherMatchSettings, names = names.join(", ")));
        }
        let lists = self.files.as_ref()?.iter().zip(stored.files.as_ref()?);
        lists.enumerate().find_map(|(place, (own, stored))| {
            let file = odd_file(own, stored, self.writes.get(place).map_or(&[], Vec::as_slice))?;
            Some(phrase!(OtherMatchEngines, number = place + 1, file = file.name))
        })
    }
}

/// The first file in which two lists differ. If one has a file more, that is taken for the cause.
fn odd_file(own: &[FileHash], stored: &[FileHash], writes: &[PathBuf]) -> Option<FileHash> {
    // A journal has only a file's name, which one of the files that count may have too.
    let is_written = |file: &FileHash| {
        writes.iter().any(|path| path.ends_with(&file.name))
            && own.iter().all(|own| own.sha256 != file.sha256)
    };
    let stored: Vec<_> = stored.iter().filter(|file| !is_written(file)).cloned().collect();
    let alike = own.iter().zip(&stored).take_while(|(one, two)| one.sha256 == two.sha256).count();
    if stored.len() > own.len() { stored.get(alike) } else { own.get(alike) }.cloned()
}
