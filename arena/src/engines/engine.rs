//! Starts an engine before a match, to see that it works and to learn who it is.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use damka_api::value::duration;
use damka_board::Variant;
use damka_client::{Client, Failure, Launch, Listener, Param};
use damka_engine::Signals;
use damka_words::{Context, Phrase, Result, phrase};

use super::files::{Candidates, KnownFile};
use super::log::EngineLog;
use crate::settings::{EngineConfig, Settings};

/// The files that the user has named for one engine. Their names have no say in its games, so they
/// are no part of the settings.
pub struct EnginePaths {
    /// Files that it depends on, besides those that are found without help.
    pub reads: Vec<PathBuf>,
    /// Files that it writes, which may therefore change.
    pub writes: Vec<PathBuf>,
    /// Gets its standard error, in place of a file in the match's folder.
    pub stderr: Option<PathBuf>,
    /// Gets every line to and from it.
    pub log: Option<PathBuf>,
}

/// An engine that has been seen to start.
pub struct Engine {
    pub(crate) name: String,
    pub(crate) paths: EnginePaths,
    /// As they were when the run began.
    pub(crate) files: Vec<KnownFile>,
    pub(super) config: EngineConfig,
    /// How long to wait for an answer where no time limit runs.
    pub(super) timeout: Duration,
    number: usize,
    launch: Launch,
    variant: Variant,
    signals: Arc<Signals>,
}

impl Engine {
    /// Tries out the engine at `place` in the settings. `signals` end any wait for it.
    pub fn check(
        settings: &Settings,
        place: usize,
        paths: EnginePaths,
        signals: &Arc<Signals>,
    ) -> Result<Self> {
        let config = settings.engines[place].clone();
        let label = label(&config);
        let launch = match config.command.as_str() {
            "" => Launch::own(config.dir.as_deref()),
            command => Launch::of_command(command, config.dir.as_deref()),
        };
        let mut engine = Self {
            name: String::new(),
            paths,
            files: Vec::new(),
            config,
            timeout: duration(settings.timeout),
            number: place + 1,
            launch: launch.within(&label)?,
            variant: settings.variant,
            signals: signals.clone(),
        };
        let log = engine.open_log(None)?;
        let start = || engine.start(log.listener(Arc::default())).within(&label);
        let candidates =
            |client: &Client| Candidates::of(client, &engine.launch, &engine.config.options);
        let first = candidates(&start()?);
        let client = start()?;
        engine.files =
            candidates(&client).read(&first, &engine.paths.reads, &engine.paths.writes)?;
        engine.name = engine.config.name.clone().unwrap_or_else(|| client.name().to_owned());
        Ok(engine)
    }

    /// A warning if no change to it would be noticed.
    pub fn warning(&self) -> Option<Phrase> {
        let place = label(&self.config);
        self.files.is_empty().then(|| phrase!(Within, place, cause = phrase!(NoEngineFiles)))
    }

    /// Unless the user has named a file for standard error, it goes to one in `folder`.
    pub(crate) fn open_log(&self, folder: Option<&Path>) -> Result<Arc<EngineLog>> {
        let EnginePaths { log, stderr, .. } = &self.paths;
        EngineLog::open(self.number, log.as_deref(), stderr.as_deref(), folder).map(Arc::new)
    }

    /// Starts a process, and makes it ready to play.
    pub(super) fn start(&self, listener: Listener) -> Result<Client, Failure> {
        let signals = self.signals.clone();
        let is_cancelled = move || signals.is_stopped();
        let mut client = Client::launch(&self.launch, listener, self.timeout, is_cancelled)?;
        // The match chooses the openings. The user's options come later and so prevail.
        if client.param("book").is_some_and(Param::is_switch) {
            client.offer("book", false);
        }
        client.init(self.variant, &self.config.options, self.timeout)?;
        Ok(client)
    }

    /// Fails if one of its files has changed or gone since the run began.
    pub(super) fn check_files(&self) -> Result<()> {
        self.files.iter().try_for_each(KnownFile::check).within(label(&self.config))
    }
}

fn label(config: &EngineConfig) -> Phrase {
    let command = if config.command.is_empty() { "damka" } else { &config.command };
    phrase!(MatchEngine, command)
}
