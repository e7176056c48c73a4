//! A contestant that is a Hub engine in a child process.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use damka_board::Color;
use damka_client::{Client, Failure, Launch, Listener, Mode, Search};
use damka_protocol::raw::Level;

use super::lineup::CheckedEngine;
use super::log::EngineLog;
use crate::contestant::{Contestant, Fault, Offence, Thought, Turn};
use crate::error::Error;
use crate::limit::Limit;
use crate::schedule::Fixture;
use crate::settings::{Entrant, Settings};

/// One engine's process. It is started when it is first needed, and again after [`Self::stop`].
pub(crate) struct HubEngine<'a> {
    engine: &'a CheckedEngine,
    log: &'a Arc<EngineLog>,
    settings: &'a Settings,
    stop: &'a Arc<AtomicBool>,
    /// The `Round` tag of its game, for the log.
    round: Arc<AtomicU64>,
    /// The seed of its random choices in the next game.
    seed: Option<u64>,
    client: Option<Client>,
    /// The file for which it has cancelled its game.
    changed_file: Option<&'a Path>,
}

impl<'a> HubEngine<'a> {
    pub(crate) fn new(
        engine: &'a CheckedEngine,
        log: &'a Arc<EngineLog>,
        settings: &'a Settings,
        stop: &'a Arc<AtomicBool>,
    ) -> Self {
        let round = Arc::default();
        Self { engine, log, settings, stop, round, seed: None, client: None, changed_file: None }
    }

    /// Tells it its next game. That gives it a seed, unless its options have one.
    pub(crate) fn enter(&mut self, fixture: &Fixture, side: Color) {
        self.round.store(fixture.number + 1, Relaxed);
        if !self.engine.entrant.options.iter().any(|(name, _)| name == "seed") {
            self.seed = Some(fixture.engine_seed(self.settings.seed, side));
        }
    }

    /// Ends the process.
    pub(crate) fn stop(&mut self) {
        self.client = None;
    }

    /// Fails if the match cannot go on with this engine, through no fault of its play.
    pub(crate) fn check(&self) -> Result<(), Error> {
        let Some(file) = self.changed_file.map(Path::display) else {
            return self.log.check();
        };
        let cause = format!(
            "its file {file} has changed during the match; if it writes that file, give \
             --writes {file}"
        );
        Err(Error::engine(&self.engine.entrant, cause))
    }

    fn client(&mut self) -> Result<&mut Client, Failure> {
        let client = match self.client.take() {
            Some(running) => running,
            None => self.start()?,
        };
        Ok(self.client.insert(client))
    }

    fn start(&mut self) -> Result<Client, Failure> {
        let CheckedEngine { launch, entrant, files, .. } = self.engine;
        let listener = self.log.listener(Some(Arc::clone(&self.round)));
        let started = start_client(launch, entrant, self.settings, listener, self.stop);
        // Only now has it loaded its files.
        self.changed_file = files.changed();
        if self.changed_file.is_some() { Err(Failure::Cancelled) } else { started }
    }
}

/// Starts an engine's process, and makes it ready to play.
pub(super) fn start_client(
    launch: &Launch,
    entrant: &Entrant,
    settings: &Settings,
    listener: Listener,
    stop: &Arc<AtomicBool>,
) -> Result<Client, Failure> {
    let stop = Arc::clone(stop);
    let mut client =
        Client::launch(launch, listener, timeout(settings), move || stop.load(Relaxed))?;
    // The match chooses the openings. The entrant's own options come later and so prevail.
    if client.param("book").is_some_and(|param| param.get("type") == Some("bool")) {
        client.offer("book", false);
    }
    client.init(settings.variant, &entrant.options, timeout(settings))?;
    Ok(client)
}

/// How long to wait for an answer where no time limit runs.
fn timeout(settings: &Settings) -> Duration {
    Duration::from_secs_f64(settings.timeout)
}

impl Contestant for HubEngine<'_> {
    fn limit(&self) -> Limit {
        self.engine.entrant.limit
    }

    fn new_game(&mut self) -> Result<(), Fault> {
        let seed = self.seed;
        let timeout = timeout(self.settings);
        let as_fault = |failure| fault(failure, Offence::Hang);
        let client = self.client().map_err(as_fault)?;
        if let Some(seed) = seed {
            client.offer("seed", seed);
        }
        client.new_game(timeout).map_err(as_fault)
    }

    fn think(&mut self, turn: &Turn) -> Result<Thought, Fault> {
        let search = Search {
            game: turn.game,
            level: level(&turn.limit),
            mode: Mode::Think,
            patience: Some(turn.forfeit_after.unwrap_or(timeout(self.settings))),
        };
        let silence = if turn.forfeit_after.is_some() { Offence::Time } else { Offence::Hang };
        let client = self.client().map_err(|failure| fault(failure, Offence::Hang))?;
        let answer = client.search(&search, None).map_err(|failure| fault(failure, silence))?;
        Ok(Thought { mv: answer.mv, score: answer.score, depth: answer.depth, time: answer.time })
    }
}

fn level(limit: &Limit) -> Level {
    let whole_milliseconds = |seconds: f64| (seconds * 1000.0).floor() / 1000.0;
    Level {
        depth: limit.depth.map(f64::from),
        nodes: limit.nodes.map(|nodes| nodes as f64),
        move_time: limit.move_time,
        time: limit.clock.map(|clock| whole_milliseconds(clock.remaining)),
        inc: limit.clock.map(|clock| clock.increment),
        ..Level::default()
    }
}

/// `silence` is the offence if the engine did not answer in time.
fn fault(failure: Failure, silence: Offence) -> Fault {
    let offence = match failure {
        Failure::Cancelled => return Fault::Cancelled,
        Failure::Silent(_) => silence,
        Failure::Flooded(_) => Offence::Flood,
        Failure::Illegal(_) => Offence::IllegalMove,
        Failure::Crashed(_) | Failure::Refused(_) => Offence::Crash,
    };
    Fault::Forfeit { offence, detail: failure.to_string() }
}
