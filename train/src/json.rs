//! Files that hold one JSON object, with the `version` of their format.

use std::path::Path;

use damka_words::{Context, Result, bail, ensure, error};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

pub(crate) fn read<T: DeserializeOwned>(path: &Path, latest: u64) -> Result<T> {
    parse(&std::fs::read(path).within(path)?, latest).within(path)
}

pub(crate) fn parse<T: DeserializeOwned>(json: &[u8], latest: u64) -> Result<T> {
    let json = damka_files::without_byte_order_mark(json);
    let object: Value = serde_json::from_slice(json).unwrap_or_default();
    let Some(version) = object["version"].as_u64() else { bail!(NotOfThisCommand) };
    ensure!((1..=latest).contains(&version), UnknownVersion, version, latest);
    serde_json::from_value(object).map_err(|cause| error!(Foreign, message = cause.to_string()))
}

pub(crate) fn text(object: &impl Serialize) -> String {
    serde_json::to_string_pretty(object).expect("its keys are text")
}
