//! What the Hub server needs from whatever does the thinking.

use std::ops::RangeInclusive;

use damka_board::raw::excerpt;
use damka_board::{Game, Move, Variant};
use damka_engine::{Limits, Signals};

use crate::Message;

/// A parameter that the handshake declares.
pub struct Param(pub(crate) Message);

impl Param {
    /// Any text.
    pub fn text(name: &str, value: impl ToString) -> Self {
        Self::typed(name, value, "string")
    }

    /// `true` or `false`.
    pub fn switch(name: &str, value: bool) -> Self {
        Self::typed(name, value, "bool")
    }

    /// A whole number.
    pub fn number(name: &str, value: u64, range: RangeInclusive<u64>) -> Self {
        Self(Self::typed(name, value, "int").0.with("min", range.start()).with("max", range.end()))
    }

    pub(crate) fn choice<T: ToString>(name: &str, value: T, values: &[T]) -> Self {
        let values: Vec<String> = values.iter().map(T::to_string).collect();
        Self(Self::typed(name, value, "enum").0.with("values", values.join(" ")))
    }

    fn typed(name: &str, value: impl ToString, kind: &str) -> Self {
        Self(Message::new("param").with("name", name).with("value", value).with("type", kind))
    }

    /// Reads the value of a [`Param::switch`].
    pub fn parse_switch(value: &str) -> Result<bool, String> {
        match value.trim().to_ascii_lowercase().as_str() {
            "true" | "1" | "on" | "yes" => Ok(true),
            "false" | "0" | "off" | "no" => Ok(false),
            _ => Err(format!("'{}' is not true or false", excerpt(value))),
        }
    }

    /// Reads the value of a [`Param::number`].
    pub fn parse_number(value: &str, range: RangeInclusive<u64>) -> Result<u64, String> {
        let whole = crate::message::number(value)
            .filter(|it| *it >= 0.0 && it.fract() == 0.0)
            .map(|it| it as u64);
        whole.filter(|it| range.contains(it)).ok_or_else(|| {
            format!(
                "'{}' is not a whole number from {} to {}",
                excerpt(value),
                range.start(),
                range.end()
            )
        })
    }
}

/// One `go`, in a position that has a legal move.
pub struct Request<'a> {
    /// The game so far.
    pub game: &'a Game,
    /// When to end.
    pub limits: Limits,
    /// It is `go analyze`.
    pub analysis: bool,
    /// `stop` and `ponder-hit`.
    pub signals: &'a Signals,
}

/// What is known of a search under way.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Info {
    /// The rank of this line from 1, when several are asked for.
    pub line: Option<usize>,
    /// In plies.
    pub depth: Option<u32>,
    /// In men, for the side to move.
    pub score: Option<f64>,
    /// Positions visited.
    pub nodes: Option<u64>,
    /// Legal moves from the position.
    pub pv: Vec<Move>,
}

/// Something to tell the client.
pub enum Update {
    /// An `info` line.
    Info(Info),
    /// An `error` line, after which the search goes on.
    Problem(String),
}

/// The end of a search.
pub struct Answer {
    /// A legal move.
    pub best: Move,
    /// A legal reply to it.
    pub ponder: Option<Move>,
}

/// An engine behind the Hub server.
pub trait Backend: Send + 'static {
    /// The name and the version.
    fn identity(&self) -> (String, String);
    /// What it plays, the default first.
    fn variants(&self) -> Vec<Variant>;
    /// Its parameters beside `variant` and `notation`.
    fn params(&self) -> Vec<Param>;
    /// Sets one, or says why not. Unknown names are ignored.
    fn set_param(&mut self, name: &str, value: &str) -> Result<(), String>;
    /// Does the slow part of getting ready, before any clock runs.
    fn prepare(&mut self, variant: Variant, tell: &mut dyn FnMut(Update));
    /// Forgets the last game.
    fn new_game(&mut self);
    /// Finds a move, or says why it cannot.
    fn search(
        &mut self,
        request: &Request,
        tell: &mut (dyn FnMut(Update) + Send),
    ) -> Result<Answer, String>;
}
