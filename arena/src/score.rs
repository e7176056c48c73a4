//! One side's score in a game, and in a pair of games.

use damka_board::Color;

/// One side's score in a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameScore {
    Loss,
    Draw,
    Win,
}

impl GameScore {
    /// The score of `side` in a game with this winner.
    pub fn of(side: Color, winner: Option<Color>) -> Self {
        match winner {
            None => Self::Draw,
            Some(winner) if winner == side => Self::Win,
            Some(_) => Self::Loss,
        }
    }

    pub fn half_points(self) -> u8 {
        match self {
            Self::Loss => 0,
            Self::Draw => 1,
            Self::Win => 2,
        }
    }

    pub(crate) fn from_half_points(half_points: u8) -> Option<Self> {
        [Self::Loss, Self::Draw, Self::Win].get(usize::from(half_points)).copied()
    }

    /// The other side's score.
    pub(crate) fn opposite(self) -> Self {
        match self {
            Self::Loss => Self::Win,
            Self::Draw => Self::Draw,
            Self::Win => Self::Loss,
        }
    }
}

/// One contestant's scores in the two games of an opening.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PairScore {
    pub as_white: GameScore,
    pub as_black: GameScore,
}

impl PairScore {
    /// From 0 to 4.
    pub fn half_points(self) -> u8 {
        self.as_white.half_points() + self.as_black.half_points()
    }

    /// Wins less losses, from -2 to 2.
    pub fn lead(self) -> i32 {
        i32::from(self.half_points()) - 2
    }
}
