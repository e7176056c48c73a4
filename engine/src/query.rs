//! What a search is asked, and what it gives back.

use std::time::Duration;

use damka_board::{Game, Move};

use crate::limits::Limits;
use crate::score::Score;
use crate::signals::Signals;

/// What a search is asked.
#[derive(Clone)]
pub struct Query<'a> {
    /// Its current position is searched.
    pub game: &'a Game,
    /// The legal moves to choose among, each given once.
    pub moves: Vec<Move>,
    /// How many of them get an exact score and a line of their own (MultiPV). At least 1.
    pub lines: usize,
    /// Of moves with the same score, prefer one that starts no exchange.
    pub avoids_exchanges: bool,
    /// End as soon as either side is seen to win, and look for no quicker way. The transposition
    /// table then still shows how.
    pub ends_at_any_win: bool,
    /// When to end.
    pub limits: Limits,
    /// Another thread can end it sooner.
    pub signals: &'a Signals,
}

impl<'a> Query<'a> {
    /// For the best of all the legal moves.
    pub fn new(game: &'a Game, limits: Limits, signals: &'a Signals) -> Self {
        Self {
            game,
            moves: game.legal_moves(),
            lines: 1,
            avoids_exchanges: false,
            ends_at_any_win: false,
            limits,
            signals,
        }
    }
}

/// A move with its expected continuation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// For the side to move at the start of the line.
    pub score: Score,
    /// The principal variation: the move and the best play after it. It is never empty.
    pub pv: Vec<Move>,
}

/// What a search has found.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Report {
    /// The last whole iteration. For an answer from the endgame tables, the length of the line.
    pub depth: u32,
    /// Positions visited, over all threads. For an answer from the tables, the number of moves.
    pub nodes: u64,
    /// The time since the search began.
    pub elapsed: Duration,
    /// The best lines, best first. Empty only if there is no legal move.
    pub lines: Vec<Line>,
    /// What the endgame tables say, if they hold the position.
    pub advice: Option<damka_endgame::Advice>,
}

impl Report {
    /// The move to play.
    pub fn best(&self) -> Option<Move> {
        self.lines.first().map(|line| line.pv[0])
    }
}
