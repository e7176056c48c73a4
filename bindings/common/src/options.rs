//! The named options of a call. Their values come as text, whatever their type in the caller's
//! language, so that every wrong one gets a message with its name.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::time::Duration;

use anyhow::{Result, anyhow, bail};
use damka_board::raw::excerpt;

/// A longer time is as good as endless, and under this one no sum can overflow.
const MOST_SECONDS: f64 = 1e9;

/// Each option is taken once, and [`NamedOptions::finish`] refuses those that are left.
pub(crate) struct NamedOptions(BTreeMap<String, String>);

impl NamedOptions {
    pub(crate) fn parse(json: &str) -> Result<Self> {
        Ok(Self(serde_json::from_str(json)?))
    }

    pub(crate) fn text(&mut self, name: &str) -> Option<String> {
        self.0.remove(name)
    }

    pub(crate) fn flag(&mut self, name: &str) -> Result<Option<bool>> {
        self.take(name, "true or false", |text| text.to_ascii_lowercase().parse().ok())
    }

    pub(crate) fn whole<T>(&mut self, name: &str, range: RangeInclusive<T>) -> Result<Option<T>>
    where
        T: Display + PartialOrd + std::str::FromStr,
    {
        let expected = format!("a whole number from {} to {}", range.start(), range.end());
        // Python writes 1e6 as 1000000.0.
        let parse = |text: &str| text.strip_suffix(".0").unwrap_or(text).parse().ok();
        self.take(name, &expected, |text| parse(text).filter(|number| range.contains(number)))
    }

    pub(crate) fn seconds(&mut self, name: &str) -> Result<Option<Duration>> {
        self.take(name, "a number of seconds, from 0 up", |text| {
            let seconds = text.parse::<f64>().ok().filter(|&seconds| seconds >= 0.0)?;
            Some(Duration::from_secs_f64(seconds.min(MOST_SECONDS)))
        })
    }

    pub(crate) fn finish(self) -> Result<()> {
        match self.0.keys().next() {
            Some(name) => bail!("there is no option '{}' here", excerpt(name)),
            None => Ok(()),
        }
    }

    fn take<T>(
        &mut self,
        name: &str,
        expected: &str,
        parse: impl FnOnce(&str) -> Option<T>,
    ) -> Result<Option<T>> {
        let Some(text) = self.text(name) else { return Ok(None) };
        let refusal = || anyhow!("{name} must be {expected}, not '{}'", excerpt(&text));
        parse(&text).map(Some).ok_or_else(refusal)
    }
}
