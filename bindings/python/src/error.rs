//! Errors as Python raises them.

use damka_api::Refusal;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

/// A `ValueError` with the `code`, `fields` and `translations` of `error`.
pub(crate) fn bad_input(error: damka_player::Error) -> PyErr {
    let Refusal { code, fields, message, translations } = error.into();
    let raised = PyValueError::new_err(message);
    let described = Python::attach(|python| {
        let value = raised.value(python);
        value.setattr("code", code)?;
        value.setattr("fields", fields)?;
        value.setattr("translations", translations)
    });
    described.err().unwrap_or(raised)
}
