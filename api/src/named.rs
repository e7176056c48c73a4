//! The named arguments of a call. Each is read from its text, whatever its type in the caller's
//! language, so that every wrong one gets a message with its name.

use std::collections::BTreeMap;

use damka_board::raw::excerpt;
use damka_words::{Context, Result, bail};
use serde::Deserialize;
use serde_json::Value;

/// Each is taken once. One that is `null` counts as left out.
#[derive(Default, Deserialize)]
pub(crate) struct Named(BTreeMap<String, Option<Value>>);

impl Named {
    pub(crate) fn take<T>(
        &mut self,
        name: &str,
        parse: impl FnOnce(&str) -> Result<T>,
    ) -> Result<Option<T>> {
        self.0.remove(name).flatten().map(|value| parse(&text(value)).within(name)).transpose()
    }

    /// Those that have not been taken.
    pub(crate) fn rest(self) -> impl Iterator<Item = (String, String)> {
        self.0.into_iter().filter_map(|(name, value)| Some((name, text(value?))))
    }

    /// Refuses any that has not been taken.
    pub(crate) fn finish(self) -> Result<()> {
        match self.rest().next() {
            Some((name, _)) => bail!(UnknownOption, name = excerpt(&name)),
            None => Ok(()),
        }
    }
}

fn text(value: Value) -> String {
    if let Value::String(text) = value { text } else { value.to_string() }
}
