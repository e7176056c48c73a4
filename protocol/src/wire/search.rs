//! The lines of one search: `go`, `info` and `done`.

use std::time::Duration;

use damka_board::{Game, Move, Variant};
use damka_engine::{Limits, Signals};

use super::level::Level;
use super::message::Message;
use super::notation::Notation;

/// Keeps `nps` finite.
const LEAST_ELAPSED: Duration = Duration::from_micros(1);
/// Hub counts `nps` in millions.
const NPS_UNIT: f64 = 1e6;

/// What a search is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// `go think` or `go ponder`: a move to play, which may come from a book.
    Think,
    /// `go analyze`.
    Analyze,
}

/// One `go`, in a position that has a legal move.
pub struct Request<'a> {
    /// The game so far.
    pub game: &'a Game,
    /// When to end.
    pub limits: Limits,
    /// What it is for.
    pub mode: Mode,
    /// `stop` and `ponder-hit`.
    pub signals: &'a Signals,
}

impl Request<'_> {
    /// `pos`, `level` and `go`.
    pub fn messages(&self, notation: Notation) -> [Message; 3] {
        let kind = if self.mode == Mode::Analyze { "analyze" } else { "think" };
        let go = Message::new("go").flag(kind);
        [notation.game_message(self.game), Level::message(self.limits), go]
    }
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

impl Info {
    /// Reads all of an `info` line but its `pv`, which costs far more: see [`Notation::read_pv`].
    pub fn read_figures(message: &Message) -> Self {
        Self {
            line: message.number("line").map(|rank| rank as usize),
            depth: message.number("depth").map(|depth| depth as u32),
            score: message.number("score"),
            nodes: message.number("nodes").map(|nodes| nodes as u64),
            pv: Vec::new(),
        }
    }

    pub(crate) fn message(
        &self,
        notation: Notation,
        variant: Variant,
        elapsed: Duration,
    ) -> Message {
        let seconds = elapsed.max(LEAST_ELAPSED).as_secs_f64();
        let nps = self.nodes.map(|nodes| nodes as f64 / seconds / NPS_UNIT);
        Message::new("info")
            .with_some("line", self.line)
            .with_some("depth", self.depth)
            .with_some("score", self.score.map(|score| format!("{score:.2}")))
            .with_some("nodes", self.nodes)
            .with("time", format!("{seconds:.3}"))
            .with_some("nps", nps.map(|nps| format!("{nps:.1}")))
            .with_some("pv", notation.line_text(variant, &self.pv))
    }
}

/// The end of a search.
pub struct Answer {
    /// A legal move.
    pub best: Move,
    /// A legal reply to it.
    pub ponder: Option<Move>,
}

impl Answer {
    pub(crate) fn message(&self, notation: Notation, variant: Variant) -> Message {
        let text = |mv| notation.move_text(variant, mv);
        let done = Message::new("done").with("move", text(self.best));
        done.with_some("ponder", self.ponder.map(text))
    }

    /// The `done` line that clients take as no move.
    pub(crate) fn no_move() -> Message {
        Message::new("done").with("move", "0-0")
    }
}
