//! `damka._damka`, the native half of the Python package. The classes that users see are in
//! python/damka, and pass it JSON text.
#![cfg(feature = "python")]

mod engine;
mod error;
mod games;

use std::ffi::OsString;
use std::path::PathBuf;

use pyo3::prelude::*;

#[pymodule]
mod _damka {
    #[pymodule_export]
    use super::engine::{Engine, Stopper};
    #[pymodule_export]
    use super::games::{PdnReader, about, ask};
    #[pymodule_export]
    use super::run_command;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}

/// The `damka` command. Matches start `script` again as their engine.
#[pyfunction]
fn run_command(python: Python<'_>, script: PathBuf, words: Vec<OsString>) -> u8 {
    damka_client::set_own_program(script);
    python.detach(|| damka::main(words))
}
