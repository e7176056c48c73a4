//! The state of a tuning run, and its file. docs/formats.md has the layout.

use std::collections::BTreeMap;
use std::path::Path;

use damka_engine::raw::Tunable;
use damka_player::Options;
use damka_words::{Result, ensure, error};
use serde::{Deserialize, Serialize};

use crate::json;

const VERSION: u64 = 2;

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct State {
    version: u64,
    pub(crate) pairs: u64,
    /// By [`stored_name`]. It may hold parameters that this run does not tune.
    values: BTreeMap<String, f64>,
    /// The name of the variant that the pairs were played in. Version 1 lacks it.
    variant: Option<String>,
    /// The SHA-256 of the network that played them. Version 1 lacks it.
    network: Option<String>,
}

/// The name under which the file holds a parameter: its first alias, if it has one.
fn stored_name(tunable: &Tunable) -> &'static str {
    tunable.aliases.first().copied().unwrap_or(tunable.name)
}

/// [`stored_name`] for any name of a parameter. An unknown name is left as it is.
fn to_stored_name(name: &str) -> &str {
    Tunable::named(name).map_or(name, |tunable| stored_name(tunable))
}

impl State {
    pub(crate) fn open(path: &Path) -> Result<Self> {
        let stored: Self = if path.exists() { json::read(path, VERSION)? } else { Self::default() };
        let mut values = BTreeMap::new();
        for (name, &value) in &stored.values {
            if values.insert(to_stored_name(name).to_owned(), value).is_some() {
                return Err(error!(ParameterTwice, name).within(path));
            }
        }
        Ok(Self { version: VERSION, values, ..stored })
    }

    /// Records the variant and the network of `options`, and refuses others than it has recorded.
    pub(crate) fn tie_to(&mut self, options: &Options) -> Result<()> {
        let variant = options.variant.name();
        let own = self.variant.get_or_insert_with(|| variant.to_owned());
        ensure!(own == variant, TunedForOtherVariant, own = *own, variant);

        let bytes = options.network_for(options.variant).to_bytes();
        let network = damka_files::sha256(&bytes[..])?;
        let own = self.network.get_or_insert(network.clone());
        ensure!(*own == network, TunedWithOtherNetwork);
        Ok(())
    }

    pub(crate) fn add_if_missing(&mut self, tunable: &Tunable, value: f64) {
        self.values.entry(stored_name(tunable).to_owned()).or_insert(value);
    }

    pub(crate) fn value(&self, tunable: &Tunable) -> f64 {
        self.values[stored_name(tunable)]
    }

    pub(crate) fn set(&mut self, tunable: &Tunable, value: f64) {
        self.values.insert(stored_name(tunable).to_owned(), value);
    }

    /// The values of this build's parameters, rounded, in the form that `duel --new` takes. Each is
    /// called what `names` call it, so that a script gets back the name that it gave.
    pub(crate) fn as_changes(&self, names: &[String]) -> Vec<String> {
        let mut by_name = BTreeMap::new();
        for (stored, value) in &self.values {
            if Tunable::named(stored).is_some() {
                let given = names.iter().find(|name| to_stored_name(name) == stored);
                by_name.insert(given.unwrap_or(stored), value);
            }
        }
        by_name.into_iter().map(|(name, value)| format!("{name}={value:.0}")).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_state_that_a_windows_editor_has_saved_reads_the_same() {
        let clean = include_str!("../tests/data/version-1-tuning.json");
        let saved = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
        let read =
            |text: &str| json::text(&json::parse::<State>(text.as_bytes(), VERSION).unwrap());
        assert_eq!(read(&saved), read(clean));
    }
}
