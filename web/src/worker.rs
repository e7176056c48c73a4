//! Runs tasks on one engine process, which it starts when it is needed and again after a failure.

use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::Rc;
use std::time::{Duration, Instant};

use damka_board::Variant;
use damka_client::{Client, Failure, Sender};
use damka_protocol::Message;
use damka_views::MoveView;

use crate::task::Task;
use crate::updates::Updates;

/// How long an engine may take to start.
pub(crate) const START_PATIENCE: Duration = Duration::from_secs(30);
/// How long an engine may take to heed `stop`.
const STOP_PATIENCE: Duration = Duration::from_secs(2);

pub(crate) struct Worker {
    command: Vec<String>,
    endgame_dir: PathBuf,
    engine: Option<RunningEngine>,
    /// Shared with the client, which asks it again and again whether to go on waiting.
    search: Rc<RefCell<Option<WatchedSearch>>>,
}

struct RunningEngine {
    client: Client,
    variant: Variant,
    /// That of the last game that it played.
    seed: Option<u32>,
}

impl Worker {
    pub(crate) fn new(command: Vec<String>, endgame_dir: PathBuf) -> Self {
        Self { command, endgame_dir, engine: None, search: Rc::default() }
    }

    /// After a failure the engine is ended, so that the next task gets a fresh one.
    pub(crate) fn run(&mut self, task: &Task) -> Result<MoveView, Failure> {
        let mut engine = self.take_engine(task.game.variant())?;
        if let Some(seed) = task.wish.seed
            && engine.seed.replace(seed) != Some(seed)
        {
            engine.client.offer("seed", seed);
            engine.client.new_game(START_PATIENCE)?;
        }
        self.search.replace(Some(WatchedSearch {
            updates: task.updates.clone(),
            engine: engine.client.sender(),
            stopped_at: None,
        }));
        let outcome = task.run(&mut engine.client);
        self.search.replace(None);
        if outcome.is_ok() {
            self.engine = Some(engine);
        }
        outcome
    }

    /// The running engine if it is set up for `variant`, or else a new one.
    fn take_engine(&mut self, variant: Variant) -> Result<RunningEngine, Failure> {
        if let Some(engine) = self.engine.take()
            && engine.variant == variant
        {
            return Ok(engine);
        }
        let search = self.search.clone();
        let give_up = move || search.borrow_mut().as_mut().is_some_and(WatchedSearch::give_up);
        let mut client = Client::start(&self.command, START_PATIENCE, give_up)?;
        if self.endgame_dir.is_dir() {
            client.offer("endgame-dir", self.endgame_dir.display());
        }
        client.init(variant, &[], START_PATIENCE)?;
        Ok(RunningEngine { client, variant, seed: None })
    }
}

/// The search under way.
struct WatchedSearch {
    updates: Updates,
    engine: Sender,
    stopped_at: Option<Instant>,
}

impl WatchedSearch {
    /// Sends `stop` once the page has hung up, and says whether the engine has ignored it for too
    /// long.
    fn give_up(&mut self) -> bool {
        if self.updates.is_closed() && self.stopped_at.is_none() {
            self.engine.send(&[Message::new("stop")]);
            self.stopped_at = Some(Instant::now());
        }
        self.stopped_at.is_some_and(|stopped_at| stopped_at.elapsed() > STOP_PATIENCE)
    }
}
