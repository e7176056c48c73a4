//! A bounded pool of engines. Each has a worker thread of its own, since on Linux a child process
//! ends with the thread that started it.

use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::thread;
use std::time::Duration;

use damka_board::Variant;
use damka_client::Client;
use damka_views::{About, Update};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::timeout;

use crate::task::{Task, skill_bound};
use crate::worker::{START_PATIENCE, Worker};

const MAX_ENGINES: usize = 4;
/// How long a task waits for an engine to become free.
const QUEUE_PATIENCE: Duration = Duration::from_secs(2);
/// The most skill levels that the page offers.
const MAX_LEVELS: f64 = 30.0;

fn ask_about(command: &[String], preferred: Variant) -> Result<About, String> {
    let client = Client::start(command, START_PATIENCE, || false)
        .map_err(|cause| format!("engine '{}': {cause}", command.join(" ")))?;
    let mut variants = Variant::ALL.to_vec();
    variants.retain(|&variant| client.plays(variant));
    let variant = if variants.contains(&preferred) {
        preferred
    } else {
        *variants.first().ok_or("the engine plays none of Damka's variants")?
    };
    let level = |bound| skill_bound(&client, bound).map(|level| level.min(MAX_LEVELS) as u8);
    Ok(About {
        name: client.name().to_owned(),
        variants: variants.into_iter().map(Variant::name).collect(),
        variant: variant.name(),
        levels: level("max").unwrap_or(0),
        lowest_level: level("min").unwrap_or(1),
    })
}

/// No engine became free in time.
pub(crate) struct AllBusy;

pub(crate) struct Engines {
    about: About,
    /// A permit for each worker in `idle`, so that a task can wait for one.
    permits: Arc<Semaphore>,
    idle: IdleWorkers,
}

struct Job {
    task: Task,
    /// It goes back to the pool when the job is dropped.
    _permit: OwnedSemaphorePermit,
}

impl Engines {
    /// Tries the command once. The engines that search start when they are first needed.
    pub(crate) fn start(
        command: &[String],
        preferred: Variant,
        endgame_dir: &Path,
    ) -> Result<Self, String> {
        let about = ask_about(command, preferred)?;
        let idle = IdleWorkers::default();
        for _ in 0..MAX_ENGINES {
            spawn_worker(command, endgame_dir, idle.clone());
        }
        Ok(Self { about, permits: Arc::new(Semaphore::new(MAX_ENGINES)), idle })
    }

    pub(crate) fn about(&self) -> &About {
        &self.about
    }

    /// Hands the task to a free engine, and does not wait for its end.
    pub(crate) async fn submit(&self, task: Task) -> Result<(), AllBusy> {
        let waiting = self.permits.clone().acquire_owned();
        let Ok(Ok(permit)) = timeout(QUEUE_PATIENCE, waiting).await else { return Err(AllBusy) };
        let worker = self.idle.pop().ok_or(AllBusy)?;
        worker.send(Job { task, _permit: permit }).map_err(|_| AllBusy)
    }
}

fn spawn_worker(command: &[String], endgame_dir: &Path, idle: IdleWorkers) {
    let command = command.to_vec();
    let endgame_dir = endgame_dir.to_owned();
    let (sender, jobs) = mpsc::channel();
    idle.push(sender.clone());
    thread::spawn(move || {
        let mut worker = Worker::new(command, endgame_dir);
        for job in jobs {
            let last_update = match worker.run(&job.task) {
                Ok(mv) => Update::Move(mv),
                Err(failure) => Update::Failure(failure.to_string()),
            };
            // Before the page hears the move, so that its next request gets this same engine.
            idle.push(sender.clone());
            job.task.send(last_update);
        }
    });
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
