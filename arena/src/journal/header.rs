//! The journal's first line, which says what match it holds.

use std::iter::zip;
use std::path::PathBuf;

use damka_words::{Phrase, phrase};
use serde::{Deserialize, Serialize};

use crate::engines::{Engine, FileHash};
use crate::settings::{Settings, Shard};

pub(super) const VERSION: u64 = 2;

#[derive(Serialize, Deserialize)]
pub(crate) struct Header {
    #[serde(rename = "damka_match")]
    pub(super) version: u64,
    pub(super) settings: Settings,
    pub(super) shard: Shard,
    pub(super) names: Vec<String>,
    /// Those of each engine. `None` in version 1.
    pub(super) files: Option<Vec<Vec<FileHash>>>,
}

impl Header {
    pub(crate) fn new(settings: &Settings, shard: Shard, engines: &[Engine]) -> Self {
        let mut names = Vec::new();
        let mut files = Vec::new();
        for (engine, number) in engines.iter().zip(1..) {
            let name = &engine.name;
            let namesakes = engines.iter().filter(|other| other.name == *name).count();
            names.push(if namesakes > 1 { format!("{name} #{number}") } else { name.clone() });
            files.push(engine.files.iter().map(|file| file.hash.clone()).collect());
        }
        Self { version: VERSION, settings: settings.clone(), shard, names, files: Some(files) }
    }

    /// What makes `stored` another match, if anything does. Files that are not known cannot differ.
    pub(super) fn difference(&self, stored: &Self) -> Option<Phrase> {
        let names = stored.settings.differences(&self.settings);
        if !names.is_empty() {
            return Some(phrase!(OtherMatchSettings, names = names.join(", ")));
        }
        let lists = zip(self.files.as_ref()?, stored.files.as_ref()?);
        for ((own, stored), (engine, number)) in lists.zip(zip(&self.settings.engines, 1..)) {
            if let Some(file) = odd_file(own, stored, &engine.paths.writes) {
                return Some(phrase!(OtherMatchEngines, number, file = file.name));
            }
        }
        None
    }
}

/// The first file in which two lists differ. If one has a file more, that is taken for the cause.
fn odd_file(own: &[FileHash], stored: &[FileHash], writes: &[PathBuf]) -> Option<FileHash> {
    // An earlier run may have counted a file that the engine is now said to write. The journal has
    // only its name, which a file that counts may have too.
    let is_written = |file: &FileHash| {
        writes.iter().any(|path| path.ends_with(&file.name))
            && own.iter().all(|own| own.sha256 != file.sha256)
    };
    let stored: Vec<_> = stored.iter().filter(|file| !is_written(file)).cloned().collect();
    let alike = zip(own, &stored).take_while(|(one, two)| one.sha256 == two.sha256).count();
    let longer = if stored.len() > own.len() { &stored } else { own };
    longer.get(alike).cloned()
}
