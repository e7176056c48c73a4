//! An engine's process in the games of a match.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use damka_client::{Client, Failure, Mode, Request, Thought};
use damka_engine::Signals;
use damka_words::error;

use super::engine::Engine;
use crate::ending::Forfeit;
use crate::referee::{Fault, Turn};

/// It is started for its first game, and again after [`Self::stop`].
pub(crate) struct EngineProcess<'a> {
    engine: &'a Engine,
    round: Arc<AtomicU64>,
    client: Option<Client>,
}

impl<'a> EngineProcess<'a> {
    pub(crate) fn new(engine: &'a Engine) -> Self {
        Self { engine, round: Arc::default(), client: None }
    }

    pub(crate) fn new_game(&mut self, number: u64, seed: u64) -> Result<(), Fault> {
        self.round.store(number + 1, Relaxed);
        let engine = self.engine;
        let client = match &mut self.client {
            Some(running) => running,
            None => {
                let started = engine.start(self.round.clone());
                // Only now has it loaded its files.
                engine.check_files()?;
                self.client.insert(started.map_err(|failure| fault(failure, Forfeit::Hang))?)
            }
        };
        if engine.config.options.iter().all(|(name, _)| name != "seed") {
            client.offer("seed", seed);
        }
        client.new_game(engine.timeout).map_err(|failure| fault(failure, Forfeit::Hang))
    }

    pub(crate) fn think(&mut self, turn: &Turn) -> Result<Thought, Fault> {
        let &Turn { game, limits, .. } = turn;
        let request = Request { game, limits, mode: Mode::Think, signals: &Signals::default() };
        let (patience, silence) = match turn.forfeit_after {
            Some(time) => (time, Forfeit::Time),
            None => (self.engine.timeout, Forfeit::Hang),
        };
        let client = self.client.as_mut().expect("a game has been started");
        client.go(&request, patience, None).map_err(|failure| fault(failure, silence))
    }

    pub(crate) fn stop(&mut self) {
        self.client = None;
    }
}

/// `silence` is the forfeit if the engine did not answer in time.
fn fault(failure: Failure, silence: Forfeit) -> Fault {
    let kind = match failure {
        Failure::Cancelled => return error!(MatchInterrupted).into(),
        Failure::Silent(_) => silence,
        Failure::Flooded(_) => Forfeit::Flood,
        Failure::Illegal(_) => Forfeit::IllegalMove,
        Failure::Crashed(_) | Failure::Refused(_) => Forfeit::Crash,
    };
    Fault::Forfeit(kind, failure.into())
}
