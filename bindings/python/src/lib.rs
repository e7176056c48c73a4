//! `damka._damka`, the native half of the Python package. The classes that users see are in
//! python/damka, and pass it JSON text.
#![cfg(feature = "python")]

mod engine;
mod games;

use std::ffi::OsString;
use std::path::PathBuf;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

#[pymodule]
mod _damka {
    #[pymodule_export]
    use super::engine::{Engine, Stopper};
    #[pymodule_export]
    use super::games::{PdnReader, describe_game, draw_game, write_pdn};
    #[pymodule_export]
    use super::run_command;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}

/// The `damka` command. Matches and the browser board start `script` again as their engine.
#[pyfunction]
fn run_command(python: Python<'_>, script: PathBuf, words: Vec<OsString>) -> u8 {
    damka_client::set_own_program(script);
    python.detach(|| damka::main(words))
}

fn bad_input(error: impl Into<anyhow::Error>) -> PyErr {
    PyValueError::new_err(format!("{:#}", error.into()))
}
