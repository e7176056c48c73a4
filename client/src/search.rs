//! One search by an engine: what is asked, and what comes back.

use std::time::Duration;

use damka_board::{Game, Move};
use damka_protocol::raw::{Info, Level};
use damka_protocol::{Message, Notation};

/// A request for a move.
#[derive(Clone, Copy)]
pub struct Search<'a> {
    pub game: &'a Game,
    pub level: Level,
    pub mode: Mode,
    /// How long to wait for the move. `None` waits for ever.
    pub patience: Option<Duration>,
}

/// The kind of `go`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Think,
    Analyze,
}

/// A finished search.
#[derive(Clone, Copy, Debug)]
pub struct Thought {
    /// The legal move chosen.
    pub mv: Move,
    /// From sending `go` until `done` came.
    pub time: Duration,
    /// The last score given, in men.
    pub score: Option<f64>,
    /// The last depth given.
    pub depth: Option<u32>,
}

/// Translates the messages of one search, and remembers what the engine has said so far.
pub(crate) struct Dialogue<'a> {
    search: &'a Search<'a>,
    notation: Notation,
    score: Option<f64>,
    depth: Option<u32>,
}

impl<'a> Dialogue<'a> {
    pub(crate) fn new(search: &'a Search<'a>, notation: Notation) -> Self {
        Self { search, notation, score: None, depth: None }
    }

    /// The messages that start the search.
    pub(crate) fn request(&self) -> [Message; 3] {
        let go = Message::new("go").flag(match self.search.mode {
            Mode::Think => "think",
            Mode::Analyze => "analyze",
        });
        [self.notation.game_message(self.search.game), self.search.level.message(), go]
    }

    /// Takes note of a line that came before `done`.
    pub(crate) fn note(&mut self, message: &Message) {
        let is_best_line = line_rank(message).is_none_or(|rank| rank == 1);
        if is_scored_info(message) && is_best_line {
            self.score = message.number("score");
            self.depth = depth(message).or(self.depth);
        }
    }

    /// The content of an `info` line that has a score.
    pub(crate) fn info(&self, message: &Message) -> Option<Info> {
        if !is_scored_info(message) {
            return None;
        }
        let game = self.search.game;
        let pv = message.get("pv").unwrap_or_default();
        Some(Info {
            line: line_rank(message),
            depth: depth(message),
            score: message.number("score"),
            nodes: message.number("nodes").map(|nodes| nodes as u64),
            pv: self.notation.parse_line(game.variant(), game.position(), pv),
        })
    }

    /// Reads the `done` line, which came after `time`. An error says why its move is illegal.
    pub(crate) fn finish(self, done: &Message, time: Duration) -> Result<Thought, String> {
        let game = self.search.game;
        let text = done.get("move").unwrap_or_default();
        match self.notation.read_move(game.variant(), game.position(), text) {
            Ok(mv) => Ok(Thought { mv, time, score: self.score, depth: self.depth }),
            Err(cause) => Err(cause.to_string()),
        }
    }
}

fn is_scored_info(message: &Message) -> bool {
    message.command() == "info" && message.has("score")
}

fn line_rank(info: &Message) -> Option<usize> {
    info.number("line").map(|rank| rank as usize)
}

fn depth(info: &Message) -> Option<u32> {
    info.number("depth").map(|depth| depth as u32)
}
