//! The state of a tuning run, and its file. docs/formats.md has the layout.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, bail};
use damka_engine::raw::Tunable;
use damka_player::{Network, Options};
use serde::{Deserialize, Serialize};

const VERSION: u32 = 2;

#[derive(Serialize, Deserialize)]
pub(crate) struct State {
    version: u32,
    /// The pairs played so far.
    pub(crate) pairs: u64,
    /// By [`stored_name`]. It may hold parameters that this run does not tune.
    values: BTreeMap<String, f64>,
    /// The name of the variant that the pairs were played in. Version 1 lacks it.
    variant: Option<String>,
    /// The digest of the network that played them. Version 1 lacks it.
    network: Option<String>,
}

/// What the files of all versions have in common.
#[derive(Deserialize)]
struct Versioned {
    version: u32,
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
    pub(crate) fn new() -> Self {
        Self { version: VERSION, pairs: 0, values: BTreeMap::new(), variant: None, network: None }
    }

    pub(crate) fn read(path: &Path) -> Result<Self> {
        let name = || path.display().to_string();
        let bytes = std::fs::read(path).with_context(name)?;
        Self::from_json(&bytes).with_context(name)
    }

    pub(crate) fn to_json(&self) -> Result<Vec<u8>> {
        Ok(serde_json::to_vec_pretty(self)?)
    }

    fn from_json(json: &[u8]) -> Result<Self> {
        let json = damka_files::without_byte_order_mark(json);
        let Versioned { version } =
            serde_json::from_slice(json).context("it is not the state of a tuning run")?;
        if !(1..=VERSION).contains(&version) {
            bail!("its format version is {version}, and this Damka reads up to {VERSION}");
        }
        let as_written: Self = serde_json::from_slice(json)?;
        let mut values = BTreeMap::new();
        for (name, &value) in &as_written.values {
            if values.insert(to_stored_name(name).to_owned(), value).is_some() {
                bail!("it holds the parameter {name} under two names");
            }
        }
        Ok(Self { version: VERSION, values, ..as_written })
    }

    /// Records the variant and the network of `options`, and refuses others than it has recorded.
    pub(crate) fn tie_to(&mut self, options: &Options) -> Result<()> {
        let variant = options.variant.name();
        let tuned_for = self.variant.get_or_insert_with(|| variant.to_owned());
        if tuned_for != variant {
            bail!("it was tuned for {tuned_for}, not {variant}");
        }
        let network = options.network.as_ref().unwrap_or(Network::built_in(options.variant));
        let digest = damka_files::sha256(network.to_bytes().as_slice())?;
        if *self.network.get_or_insert_with(|| digest.clone()) != digest {
            bail!("it was tuned with another network");
        }
        Ok(())
    }

    pub(crate) fn add_if_missing(&mut self, tunable: &Tunable, value: f64) {
        self.values.entry(stored_name(tunable).to_owned()).or_insert(value);
    }

    /// The value of a parameter that has been added.
    pub(crate) fn value(&self, tunable: &Tunable) -> f64 {
        self.values[stored_name(tunable)]
    }

    pub(crate) fn set(&mut self, tunable: &Tunable, value: f64) {
        self.values.insert(stored_name(tunable).to_owned(), value);
    }

    /// All the values, rounded, in the form that `duel --new` takes. A parameter is called what
    /// `names` call it, so that a script gets back the name that it gave.
    pub(crate) fn as_changes(&self, names: &[String]) -> String {
        let mut by_name = BTreeMap::new();
        for (stored, value) in &self.values {
            let given = names.iter().find(|name| to_stored_name(name) == stored);
            by_name.insert(given.unwrap_or(stored), value);
        }
        let changes: Vec<String> =
            by_name.into_iter().map(|(name, value)| format!("{name}={value:.0}")).collect();
        changes.join(",")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_state_that_a_windows_editor_has_saved_reads_the_same() {
        let clean = include_str!("../tests/data/version-1-tuning.json");
        let saved = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
        let read = |text: &str| State::from_json(text.as_bytes()).unwrap().to_json().unwrap();
        assert_eq!(read(&saved), read(clean));
    }
}
