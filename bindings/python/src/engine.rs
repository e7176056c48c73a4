//! The engine. It works on a thread of its own, while the caller's thread hands on its progress and
//! looks out for Ctrl-C.

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use damka_player::{Signals, TableFolder};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::bad_input;

const CTRL_C_POLL: Duration = Duration::from_millis(20);
/// A callback that takes longer misses the reports that came meanwhile, so that they cannot pile up.
const SLOW_CALLBACK: Duration = Duration::from_millis(20);

type Callback<'a, 'py> = Option<&'a Bound<'py, PyAny>>;

/// Stops one search, from any thread.
#[pyclass(frozen, module = "damka._damka")]
pub(crate) struct Stopper(Signals);

#[pymethods]
impl Stopper {
    #[new]
    fn new() -> Self {
        Self(Signals::default())
    }

    fn stop(&self) {
        self.0.stop();
    }
}

#[pyclass(module = "damka._damka")]
pub(crate) struct Engine(damka_bindings::Engine);

#[pymethods]
impl Engine {
    #[new]
    fn new(options: &str, use_tables: bool, folder: Option<PathBuf>) -> PyResult<Self> {
        let tables = folder.map_or_else(|| Ok(TableFolder::usual()), TableFolder::new);
        let tables = use_tables.then_some(tables.map_err(bad_input)?);
        Ok(Self(damka_bindings::Engine::new(options, tables).map_err(bad_input)?))
    }

    fn new_game(&mut self) {
        self.0.new_game();
    }

    fn take_warnings(&self) -> Vec<String> {
        self.0.take_warnings()
    }

    fn analyze(
        &mut self,
        stopper: &Bound<Stopper>,
        game: &str,
        options: &str,
        on_progress: Callback,
    ) -> PyResult<String> {
        run(stopper, on_progress, |signals, progress| {
            self.0.analyze(game, options, signals, progress)
        })
    }

    fn play(
        &mut self,
        stopper: &Bound<Stopper>,
        game: &str,
        options: &str,
        on_progress: Callback,
    ) -> PyResult<String> {
        run(stopper, on_progress, |signals, progress| self.0.play(game, options, signals, progress))
    }

    fn solve(&mut self, stopper: &Bound<Stopper>, game: &str, options: &str) -> PyResult<String> {
        run(stopper, None, |signals, _| self.0.solve(game, options, signals))
    }

    fn probe(&mut self, stopper: &Bound<Stopper>, game: &str) -> PyResult<String> {
        run(stopper, None, |signals, _| self.0.probe(game, signals))
    }
}

/// An exception from `on_progress` or from a signal's handler stops the work, and is raised.
fn run(
    stopper: &Bound<Stopper>,
    on_progress: Callback,
    work: impl FnOnce(&Signals, &dyn Fn(String)) -> anyhow::Result<String> + Send,
) -> PyResult<String> {
    let python = stopper.py();
    let signals = &stopper.get().0;
    let (sender, mut reports) = mpsc::channel();
    thread::scope(|scope| {
        let builder = thread::Builder::new().stack_size(damka_player::STACK_BYTES);
        let worker = builder
            .spawn_scoped(scope, move || work(signals, &|report| _ = sender.send(report)))?;
        let watched = watch(python, &mut reports, on_progress).inspect_err(|_| signals.stop());
        let answer = python.detach(|| worker.join().ok());
        watched?;
        answer.ok_or_else(|| PyRuntimeError::new_err("the engine has failed"))?.map_err(bad_input)
    })
}

/// Returns when the work is done.
fn watch(python: Python, reports: &mut Receiver<String>, on_progress: Callback) -> PyResult<()> {
    loop {
        let waiting = &mut *reports;
        match (python.detach(move || waiting.recv_timeout(CTRL_C_POLL)), on_progress) {
            (Err(RecvTimeoutError::Disconnected), _) => return Ok(()),
            (Ok(report), Some(callback)) => {
                let started = Instant::now();
                callback.call1((report,))?;
                if started.elapsed() > SLOW_CALLBACK {
                    reports.try_iter().for_each(drop);
                }
            }
            _ => {}
        }
        python.check_signals()?;
    }
}
