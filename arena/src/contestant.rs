//! What the referee needs from each side of a game.

use std::time::Duration;

use damka_board::{Color, Game, Move};

use crate::limit::Limit;

/// One side of a game, such as a Hub child process or a player in this process.
pub trait Contestant {
    /// Its limits, with the clock as it stands at the start of a game.
    fn limit(&self) -> Limit;

    /// Forgets the last game.
    fn new_game(&mut self) -> Result<(), Fault>;

    /// Chooses a move. The game is not over.
    fn think(&mut self, turn: &Turn) -> Result<Thought, Fault>;
}

/// The referee's request for a move.
pub struct Turn<'a> {
    pub game: &'a Game,
    /// The contestant's limits, with the clock as it stands now.
    pub limit: Limit,
    /// A move that takes longer than this loses on time, so there is no use in waiting for it.
    pub forfeit_after: Option<Duration>,
}

/// A contestant's move, and what it thought of the position.
#[derive(Clone, Copy, Debug)]
pub struct Thought {
    pub mv: Move,
    /// In men, for the side that moves. Adjudication by score needs one with every move.
    pub score: Option<f64>,
    /// In plies.
    pub depth: Option<u32>,
    /// What the referee takes off the clock.
    pub time: Duration,
}

/// A move that a contestant has played.
#[derive(Clone, Copy, Debug)]
pub struct Ply {
    pub mover: Color,
    pub thought: Thought,
}

/// Why a contestant gives no answer.
#[derive(Clone, Debug)]
pub enum Fault {
    /// It loses the game. `detail` says what happened, for the game's last comment.
    Forfeit { offence: Offence, detail: String },
    /// The match is being stopped, and the game does not count.
    Cancelled,
}

/// The ways to forfeit a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Offence {
    Crash,
    Time,
    /// No answer came, where no time limit was running.
    Hang,
    /// Far too much output came.
    Flood,
    IllegalMove,
}

impl Offence {
    /// Its name in journals and reports.
    pub fn name(self) -> &'static str {
        match self {
            Self::Crash => "crash",
            Self::Time => "time",
            Self::Hang => "hang",
            Self::Flood => "flood",
            Self::IllegalMove => "illegal move",
        }
    }
}
