//! The rules, PDN and diagrams.

use std::fs::File;
use std::io::Cursor;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use anyhow::Context;
use damka_study::{Diagram, Style};
use pyo3::prelude::*;

use crate::bad_input;

#[pyfunction]
pub(crate) fn describe_game(game: &str, more_moves: &str) -> PyResult<String> {
    damka_bindings::describe_game(game, more_moves).map_err(bad_input)
}

#[pyfunction]
pub(crate) fn draw_game(game: &str) -> PyResult<String> {
    let game = damka_bindings::parse_game(game).map_err(bad_input)?;
    Ok(Diagram::new(game.variant(), *game.position(), Style::Wood).to_string())
}

#[pyfunction]
pub(crate) fn write_pdn(game: &str, tags: &str, text: Option<String>) -> PyResult<String> {
    let written = match text {
        Some(text) => damka_bindings::rewrite_pdn(game, tags, &text),
        None => damka_bindings::write_pdn(game, tags),
    };
    written.map_err(bad_input)
}

#[pyclass(frozen, module = "damka._damka")]
pub(crate) struct PdnReader(Mutex<damka_bindings::PdnReader>);

#[pymethods]
impl PdnReader {
    #[staticmethod]
    fn of_bytes(bytes: &[u8], options: &str) -> PyResult<Self> {
        let reader = damka_bindings::PdnReader::new(Cursor::new(bytes.to_vec()), options);
        Ok(Self(reader.map_err(bad_input)?.into()))
    }

    #[staticmethod]
    fn of_file(path: PathBuf, options: &str) -> PyResult<Self> {
        let named = |cause: std::io::Error| {
            std::io::Error::new(cause.kind(), format!("{}: {cause}", path.display()))
        };
        let reader = damka_bindings::PdnReader::new(File::open(&path).map_err(named)?, options);
        Ok(Self(reader.context(path.display().to_string()).map_err(bad_input)?.into()))
    }

    /// `None` at the end. After a faulty game it can be called again.
    fn next_game(&self) -> PyResult<Option<String>> {
        let mut reader = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        reader.next().transpose().map_err(bad_input)
    }
}
