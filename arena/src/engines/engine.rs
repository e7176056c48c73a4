//! Starts an engine before a match, to see that it works and to learn who it is.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::time::Duration;

use damka_api::value::duration;
use damka_board::Variant;
use damka_client::{Client, Failure, Launch, Param};
use damka_engine::Signals;
use damka_words::{Context, Phrase, Result, phrase};

use super::files::{Candidates, KnownFile};
use super::log::EngineLog;
use crate::settings::{EngineConfig, Settings};

pub struct Engine {
    pub(crate) name: String,
    pub(crate) log: Arc<EngineLog>,
    /// As they were when the run began.
    pub(crate) files: Vec<KnownFile>,
    pub(super) config: EngineConfig,
    /// How long to wait for an answer where no time limit runs.
    pub(super) timeout: Duration,
    launch: Launch,
    variant: Variant,
    signals: Arc<Signals>,
}

impl Engine {
    /// Tries out the engine at `place` in the settings. `signals` end any wait for it.
    pub fn check(settings: &Settings, place: usize, signals: &Arc<Signals>) -> Result<Self> {
        let config = settings.engines[place].clone();
        let label = label(&config);
        let launch = match config.command.as_str() {
            "" => Launch::own(config.dir.as_deref()),
            command => Launch::of_command(command, config.dir.as_deref()),
        };
        let mut engine = Self {
            name: String::new(),
            files: Vec::new(),
            launch: launch.within(&label)?,
            log: EngineLog::open(place + 1, &config.paths)?.into(),
            config,
            timeout: duration(settings.timeout),
            variant: settings.variant,
            signals: signals.clone(),
        };

        let start = || engine.start(Arc::default()).within(&label);
        let options = &engine.config.options;
        let first = Candidates::of(&start()?, &engine.launch, options);
        let client = start()?;
        let second = Candidates::of(&client, &engine.launch, options);

        engine.files = second.read(&first, &engine.config.paths)?;
        engine.name = engine.config.name.clone().unwrap_or_else(|| client.name().to_owned());
        Ok(engine)
    }

    pub fn warning(&self) -> Option<Phrase> {
        let place = label(&self.config);
        self.files.is_empty().then(|| phrase!(Within, place, cause = phrase!(NoEngineFiles)))
    }

    /// `round` is the `Round` tag of the process's game, for the log.
    pub(super) fn start(&self, round: Arc<AtomicU64>) -> Result<Client, Failure> {
        let listener = self.log.listener(round);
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

    pub(super) fn check_files(&self) -> Result<()> {
        self.files.iter().try_for_each(KnownFile::check).within(label(&self.config))
    }
}

fn label(config: &EngineConfig) -> Phrase {
    let command = if config.command.is_empty() { "damka" } else { &config.command };
    phrase!(MatchEngine, command)
}
