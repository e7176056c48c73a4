//! The calls that need no engine, and reading PDN.

use std::fs::File;
use std::io::Cursor;
use std::path::PathBuf;
use std::sync::{LazyLock, Mutex, PoisonError};

use damka_api::{About, Call, Reach, Settings, to_json};
use damka_player::Options;
use pyo3::prelude::*;

use crate::error::bad_input;

/// Answers a call that needs no engine.
#[pyfunction]
pub(crate) fn ask(name: &str, request: &str) -> PyResult<String> {
    static OPTIONS: LazyLock<Options> = LazyLock::new(Options::default);
    Call::new(name, request).answer(&OPTIONS).map_err(bad_input)
}

#[pyfunction]
pub(crate) fn about() -> String {
    to_json(&About::new(&Settings::default(), Reach::Native))
}

#[pyclass(frozen, module = "damka._damka")]
pub(crate) struct PdnReader(Mutex<damka_api::PdnReader>);

#[pymethods]
impl PdnReader {
    #[staticmethod]
    fn of_bytes(bytes: &[u8], options: &str) -> PyResult<Self> {
        let reader = damka_api::PdnReader::new(Cursor::new(bytes.to_vec()), options);
        Ok(Self(reader.map_err(bad_input)?.into()))
    }

    #[staticmethod]
    fn of_file(path: PathBuf, options: &str) -> PyResult<Self> {
        let named = |cause: std::io::Error| {
            std::io::Error::new(cause.kind(), format!("{}: {cause}", path.display()))
        };
        let reader = damka_api::PdnReader::new(File::open(&path).map_err(named)?, options);
        Ok(Self(reader.map_err(|error| bad_input(error.within(&path)))?.into()))
    }

    /// `None` at the end. After a faulty game it can be called again.
    fn next_game(&self) -> PyResult<Option<String>> {
        let mut reader = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        reader.next_game().map_err(bad_input)
    }
}
