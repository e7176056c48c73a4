//! The `param` lines of the handshake.

use std::fmt::Display;
use std::ops::RangeInclusive;

use damka_api::value;
use damka_words::Result;
use itertools::Itertools;

use super::message::Message;

/// The declaration of a parameter.
pub struct Param(pub Message);

impl Param {
    /// Any text.
    pub fn text(name: &str, value: impl ToString) -> Self {
        Self(declaration(name, value, "string"))
    }

    /// `true` or `false`.
    pub fn switch(name: &str, value: bool) -> Self {
        Self(declaration(name, value, "bool"))
    }

    /// A whole number.
    pub fn whole(name: &str, value: u64, range: RangeInclusive<u64>) -> Self {
        Self(declaration(name, value, "int").with("min", range.start()).with("max", range.end()))
    }

    pub(crate) fn choice<T: Display>(name: &str, value: T, values: &[T]) -> Self {
        Self(declaration(name, value, "enum").with("values", values.iter().join(" ")))
    }

    /// Reads a value for a [`Param::whole`]. Like any number in Hub, it may have a decimal comma.
    pub fn read_whole(text: &str, range: RangeInclusive<u64>) -> Result<u64> {
        value::whole(&text.replace(',', "."), range)
    }

    /// Its name.
    pub fn name(&self) -> &str {
        self.0.get("name").unwrap_or_default()
    }

    /// Its value at the time of the handshake.
    pub fn value(&self) -> &str {
        self.0.get("value").unwrap_or_default()
    }

    /// Whether it is a [`Param::switch`].
    pub fn is_switch(&self) -> bool {
        self.0.get("type") == Some("bool")
    }

    /// The values of a [`Param::whole`]. A bound below zero counts as zero.
    pub fn range(&self) -> Option<RangeInclusive<u64>> {
        Some(self.0.number("min")? as u64..=self.0.number("max")? as u64)
    }

    /// The values of an enumeration.
    pub fn choices(&self) -> Option<impl Iterator<Item = &str>> {
        self.0.get("values").map(str::split_whitespace)
    }
}

fn declaration(name: &str, value: impl ToString, kind: &str) -> Message {
    Message::new("param").with("name", name).with("value", value).with("type", kind)
}
