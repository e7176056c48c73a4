//! How a game ended.

use std::fmt;

use damka_board::{Color, DrawReason, Status};

use crate::contestant::Offence;

/// The result of a game, with its reason. It displays as that reason.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    /// This side has won, because the other has no move.
    WonByRules(Color),
    DrawnByRules(DrawReason),
    WonByScore(Color),
    DrawnByScore,
    WonByTables(Color),
    DrawnByTables,
    /// The tables have a win, but a move limit would draw the game first.
    DrawnByMoveLimit,
    DrawnByLength,
    Forfeit {
        loser: Color,
        offence: Offence,
        detail: String,
    },
}

impl Ending {
    /// `None` while the rules let the game go on.
    pub(crate) fn by_rules(status: Status) -> Option<Self> {
        match status {
            Status::Playing => None,
            Status::Won(winner) => Some(Self::WonByRules(winner)),
            Status::Drawn(reason) => Some(Self::DrawnByRules(reason)),
        }
    }

    /// `None` for a draw.
    pub fn winner(&self) -> Option<Color> {
        match *self {
            Self::WonByRules(winner) | Self::WonByScore(winner) | Self::WonByTables(winner) => {
                Some(winner)
            }
            Self::Forfeit { loser, .. } => Some(!loser),
            Self::DrawnByRules(_)
            | Self::DrawnByScore
            | Self::DrawnByTables
            | Self::DrawnByMoveLimit
            | Self::DrawnByLength => None,
        }
    }

    /// What the loser did, if the game was forfeited.
    pub fn offence(&self) -> Option<Offence> {
        match *self {
            Self::Forfeit { offence, .. } => Some(offence),
            _ => None,
        }
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::WonByRules(winner) => write!(out, "{} has no move", !*winner),
            Self::DrawnByRules(reason) => write!(out, "{reason}"),
            Self::WonByScore(_) => out.write_str("both engines' scores call it won"),
            Self::DrawnByScore => out.write_str("both engines' scores call it drawn"),
            Self::WonByTables(_) => out.write_str("won by the endgame tables"),
            Self::DrawnByTables => out.write_str("drawn by the endgame tables"),
            Self::DrawnByMoveLimit => out.write_str("a move limit spoils the tables' win"),
            Self::DrawnByLength => out.write_str("the game reached its length limit"),
            Self::Forfeit { loser, offence, detail } => {
                write!(out, "{loser} forfeits ({}): {detail}", offence.name())
            }
        }
    }
}
