//! A bounded pool of engines. Each has a thread of its own, since on Linux a child process ends with
//! the thread that started it.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::thread;
use std::time::Duration;

use damka_api::{Engine, Search, Settings, to_json};
use damka_client::Launch;
use damka_player::{Analysis, STACK_BYTES};
use damka_words::{Code, Error, Result, error, phrase};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::timeout;

use crate::hub_engine::HubEngine;
use crate::replies::Replies;

const MAX_ENGINES: usize = 4;
/// How long a search waits for an engine to become free.
const QUEUE_PATIENCE: Duration = Duration::from_secs(2);

pub(crate) struct Pool {
    /// A permit for each worker in `idle`, so that a search can wait for one.
    permits: Arc<Semaphore>,
    idle: IdleWorkers,
}

struct Job {
    search: Search,
    replies: Replies,
    /// It goes back to the pool when the job is done.
    _permit: OwnedSemaphorePermit,
}

impl Pool {
    /// Its engines are Damka's own players, or else what `launch` starts. Each is made when it is
    /// first needed, and again after a failure.
    pub(crate) fn new(settings: &Settings, launch: Option<&Launch>) -> Result<Self> {
        let idle = IdleWorkers::default();
        for _ in 0..MAX_ENGINES {
            let (sender, jobs) = mpsc::channel();
            idle.push(sender.clone());
            let (idle, settings, launch) = (idle.clone(), settings.clone(), launch.cloned());
            thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
                let mut worker = Worker { settings, launch, own: None, other: None };
                for Job { search, replies, _permit } in jobs {
                    let analysis = worker.search(search, &replies);
                    // Before the page hears the move, so that its next request gets this same engine.
                    idle.push(sender.clone());
                    replies.finish(analysis.map(|analysis| to_json(&analysis)));
                }
            })?;
        }
        Ok(Self { permits: Arc::new(Semaphore::new(MAX_ENGINES)), idle })
    }

    /// Hands the search to a free engine, and does not wait for its end.
    pub(crate) async fn submit(&self, search: Search, replies: Replies) {
        let waiting = timeout(QUEUE_PATIENCE, self.permits.clone().acquire_owned());
        if let Ok(Ok(permit)) = waiting.await
            && let Some(worker) = self.idle.pop()
        {
            worker.send(Job { search, replies, _permit: permit }).expect("a worker never ends");
        } else {
            replies.finish(Err(error!(AllEnginesBusy)));
        }
    }
}

struct Worker {
    settings: Settings,
    launch: Option<Launch>,
    own: Option<Engine>,
    other: Option<HubEngine>,
}

impl Worker {
    /// An engine is taken out for its search, so one that fails is gone.
    fn search(&mut self, search: Search, replies: &Replies) -> Result<Analysis> {
        let progress = |so_far: &Analysis| replies.progress(to_json(so_far));
        let work = AssertUnwindSafe(|| match &self.launch {
            None => {
                let mut engine =
                    self.own.take().map_or_else(|| Engine::new(self.settings.clone()), Ok)?;
                pass_on_warnings(&engine, replies);
                let analysis = engine.search(search, &replies.signals, progress);
                pass_on_warnings(&engine, replies);
                self.own = Some(engine);
                analysis
            }
            Some(launch) => {
                let variant = search.game.variant();
                let running = self.other.take().filter(|engine| engine.variant == variant);
                let mut engine = running
                    .map_or_else(|| HubEngine::start(launch, variant, &self.settings), Ok)?;
                let analysis = engine.search(&search, &replies.signals, progress)?;
                self.other = Some(engine);
                Ok(analysis)
            }
        });
        catch_unwind(work)
            .unwrap_or_else(|_| Err(error!(EngineStopped, cause = phrase!(EngineCrashed))))
    }
}

/// Those about the certificate. If the page has hung up, they wait for its next search.
fn pass_on_warnings(engine: &Engine, replies: &Replies) {
    if !replies.signals.is_stopped() {
        let warnings = engine.take_warnings().into_iter().map(Error::from);
        warnings
            .filter(|it| it.code() == Code::UnusableCertificate)
            .for_each(|it| replies.warn(it));
    }
}

/// The workers that have no job. The one last used is on top, so that a game stays with the engine
/// that remembers its earlier searches.
#[derive(Clone, Default)]
struct IdleWorkers(Arc<Mutex<Vec<mpsc::Sender<Job>>>>);

impl IdleWorkers {
    fn push(&self, worker: mpsc::Sender<Job>) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).push(worker);
    }

    fn pop(&self) -> Option<mpsc::Sender<Job>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).pop()
    }
}
