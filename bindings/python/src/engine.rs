//! The engine. It works on a thread of its own, while the caller's thread hands on its progress and
//! looks out for Ctrl-C.

use std::ffi::OsString;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use damka_api::Call;
use damka_player::{STACK_BYTES, Signals};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::error::bad_input;

const CTRL_C_POLL: Duration = Duration::from_millis(20);
/// A callback that takes longer misses the reports that came meanwhile, so that they cannot pile up.
const SLOW_CALLBACK: Duration = Duration::from_millis(20);

type Callback<'a, 'py> = Option<&'a Bound<'py, PyAny>>;

/// Stops one search, from any thread.
#[pyclass(frozen, module = "damka._damka")]
pub(crate) struct Stopper(Arc<Signals>);

#[pymethods]
impl Stopper {
    #[new]
    fn new() -> Self {
        Self(Arc::default())
    }

    fn stop(&self) {
        self.0.stop();
    }
}

#[pyclass(module = "damka._damka")]
pub(crate) struct Engine(damka_api::Engine);

#[pymethods]
impl Engine {
    #[new]
    fn new(options: Vec<(String, OsString)>) -> PyResult<Self> {
        damka_api::Engine::with_options(&options).map(Self).map_err(bad_input)
    }

    fn take_warnings(&self) -> Vec<String> {
        self.0.take_warnings().iter().map(ToString::to_string).collect()
    }

    /// An exception from `on_progress` or from a signal's handler stops the work, and is raised.
    fn ask(
        &mut self,
        stopper: &Bound<Stopper>,
        name: &str,
        request: &str,
        on_progress: Callback,
    ) -> PyResult<String> {
        let python = stopper.py();
        let signals = &stopper.get().0;
        let (sender, mut reports) = mpsc::channel();
        let work = move || {
            let progress = &|report| _ = sender.send(report);
            self.0.answer(&Call { signals: signals.clone(), progress, ..Call::new(name, request) })
        };
        thread::scope(|scope| {
            let worker =
                thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work)?;
            let watched = watch(python, &mut reports, on_progress).inspect_err(|_| signals.stop());
            let answer = python.detach(|| worker.join().ok());
            watched?;
            answer
                .ok_or_else(|| PyRuntimeError::new_err("the engine has failed"))?
                .map_err(bad_input)
        })
    }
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
