//! How a game ended.

use std::fmt;

use damka_board::{Color, Status};
use damka_words::Error;

/// The result of a game. It displays as its reason.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ending {
    /// `None` for a draw.
    pub winner: Option<Color>,
    /// Why.
    pub reason: Reason,
}

/// What ended a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reason {
    /// The rules of draughts.
    Rules(Status),
    /// The players' scores.
    Scores,
    /// The endgame tables.
    Tables,
    /// The tables have a win, but a move limit would draw the game first.
    MoveLimit,
    /// It has too many plies.
    Length,
    /// What the loser did.
    Forfeit(Forfeit, Error),
}

/// The ways to forfeit a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Forfeit {
    /// It exited.
    Crash,
    /// It overstepped its time.
    Time,
    /// No answer came, where no time limit was running.
    Hang,
    /// Far too much output came.
    Flood,
    /// Its move was illegal or ambiguous.
    IllegalMove,
}

impl Forfeit {
    /// Its name in journals and reports.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Crash => "crash",
            Self::Time => "time",
            Self::Hang => "hang",
            Self::Flood => "flood",
            Self::IllegalMove => "illegal move",
        }
    }
}

impl Ending {
    /// A decisive game.
    pub fn win(winner: Color, reason: Reason) -> Self {
        Self { winner: Some(winner), reason }
    }

    /// A drawn game.
    pub fn draw(reason: Reason) -> Self {
        Self { winner: None, reason }
    }

    /// 2 if `side` has won, 1 for a draw, and 0 if it has lost.
    pub fn half_points(&self, side: Color) -> u8 {
        self.winner.map_or(1, |winner| if winner == side { 2 } else { 0 })
    }

    /// What the loser did, if the game was forfeited.
    pub fn forfeit(&self) -> Option<Forfeit> {
        if let Reason::Forfeit(kind, _) = self.reason { Some(kind) } else { None }
    }

    /// The value of PDN's `Termination` tag.
    pub(crate) fn termination(&self) -> &'static str {
        match self.reason {
            Reason::Rules(_) => "normal",
            Reason::Scores | Reason::Tables | Reason::MoveLimit | Reason::Length => "adjudication",
            Reason::Forfeit(Forfeit::Time, _) => "time forfeit",
            Reason::Forfeit(..) => "rules infraction",
        }
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let result = if self.winner.is_some() { "won" } else { "drawn" };
        match &self.reason {
            Reason::Rules(status) => out.write_str(&status.reason().unwrap_or_default()),
            Reason::Scores => write!(out, "both engines' scores call it {result}"),
            Reason::Tables => write!(out, "{result} by the endgame tables"),
            Reason::MoveLimit => out.write_str("a move limit spoils the tables' win"),
            Reason::Length => out.write_str("the game reached its length limit"),
            Reason::Forfeit(kind, cause) => {
                let loser = !self.winner.expect("a forfeit is never a draw");
                write!(out, "{loser} forfeits ({}): {cause}", kind.name())
            }
        }
    }
}
