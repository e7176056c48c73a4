//! How a game ended.

use std::fmt;

use damka_board::{Color, Status};
use damka_words::Error;

/// The result of a game. It displays as its reason.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ending {
    /// `None` for a draw.
    pub winner: Option<Color>,
    pub reason: Reason,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reason {
    Rules(Status),
    Scores,
    Tables,
    /// The tables have a win, but a move limit would draw the game first.
    MoveLimit,
    Length,
    Forfeit(Forfeit, Error),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Forfeit {
    Crash,
    Time,
    /// No answer came, where no time limit was running.
    Hang,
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
    pub fn win(winner: Color, reason: Reason) -> Self {
        Self { winner: Some(winner), reason }
    }

    pub fn draw(reason: Reason) -> Self {
        Self { winner: None, reason }
    }

    /// 2 if `side` has won, 1 for a draw, and 0 if it has lost.
    pub fn half_points(&self, side: Color) -> u8 {
        self.winner.map_or(1, |winner| if winner == side { 2 } else { 0 })
    }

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
