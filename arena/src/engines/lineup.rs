//! Starts each engine before a match, to see that it works and to learn who it is.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use damka_client::{Client, Launch, own_command};

use super::EnginePaths;
use super::files::{EngineFiles, Survey};
use super::hub_engine::start_client;
use super::log::EngineLog;
use crate::digest::{EngineDigests, FileDigest};
use crate::error::Error;
use crate::settings::{Entrant, Settings};

/// The engines of a match, in the order of its settings. Each has been seen to start.
pub struct Lineup {
    pub(crate) engines: Vec<CheckedEngine>,
}

pub(crate) struct CheckedEngine {
    pub(super) entrant: Entrant,
    pub(super) launch: Launch,
    pub(super) files: EngineFiles,
    pub(crate) paths: EnginePaths,
    own_name: String,
}

impl Lineup {
    /// `paths` has an item for each engine. Setting `stop` ends the wait for them.
    pub fn check(
        settings: &Settings,
        paths: Vec<EnginePaths>,
        stop: &Arc<AtomicBool>,
    ) -> Result<Self, Error> {
        let mut engines = Vec::new();
        for (place, (entrant, paths)) in settings.engines.iter().zip(paths).enumerate() {
            let launch = launch_of(entrant).map_err(|cause| Error::engine(entrant, cause))?;
            let log = EngineLog::open(place, &paths, None)?;
            let start = || {
                start_client(&launch, entrant, settings, log.listener(None), stop)
                    .map_err(|cause| Error::engine(entrant, cause))
            };
            let survey = |client: &Client| Survey::of(client, &launch, &entrant.options);
            let first = survey(&start()?);
            let client = start()?;
            let files = EngineFiles::read(&first, survey(&client), &paths)?;
            let own_name = client.name().to_owned();
            engines.push(CheckedEngine {
                entrant: entrant.clone(),
                launch,
                files,
                paths,
                own_name,
            });
        }
        Ok(Self { engines })
    }

    /// The engines' names in the results. One that is not unique gets the engine's number.
    pub(crate) fn names(&self) -> Vec<String> {
        let mut names = Vec::new();
        for (name, number) in self.engines.iter().map(CheckedEngine::name).zip(1..) {
            let namesakes = self.engines.iter().filter(|other| other.name() == name).count();
            names.push(if namesakes > 1 { format!("{name} #{number}") } else { name.to_owned() });
        }
        names
    }

    /// The commands of the engines of which no file is known, so that no change would be noticed.
    pub fn without_files(&self) -> impl Iterator<Item = &str> {
        let engines = self.engines.iter().filter(|engine| engine.files.is_empty());
        engines.map(|engine| engine.entrant.command.as_str())
    }

    pub(crate) fn digests(&self) -> EngineDigests {
        EngineDigests(self.engines.iter().map(|engine| engine.files.digests()).collect())
    }

    /// Takes the files that the engines are now said to write out of a journal's digests. Says
    /// whether there were any.
    pub(crate) fn forget_written(&self, recorded: &mut Option<EngineDigests>) -> bool {
        let lists = recorded.iter_mut().flat_map(|digests| &mut digests.0);
        let mut has_forgotten = false;
        for (engine, files) in self.engines.iter().zip(lists) {
            has_forgotten |= files.extract_if(.., |file| engine.writes(file)).count() > 0;
        }
        has_forgotten
    }
}

impl CheckedEngine {
    /// A journal has only the file's name, which one of the files that count may have too.
    fn writes(&self, recorded: &FileDigest) -> bool {
        self.paths.writes.iter().any(|path| path.ends_with(&recorded.name))
            && self.files.digests().iter().all(|own| own.sha256 != recorded.sha256)
    }

    fn name(&self) -> &str {
        self.entrant.name.as_ref().unwrap_or(&self.own_name)
    }
}

fn launch_of(entrant: &Entrant) -> Result<Launch, String> {
    let dir = entrant.dir.as_deref();
    match entrant.command.as_str() {
        "" => Ok(Launch::new(&own_command().map_err(|cause| cause.to_string())?, dir)),
        command => Launch::parse(command, dir),
    }
}
