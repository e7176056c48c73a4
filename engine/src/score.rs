use std::fmt;
use std::ops::Neg;

use damka_board::{Position, Variant};

use crate::eval::network::{Network, bucket};

/// A win on the spot. Each ply until a win costs one.
pub(crate) const WIN: i32 = 10_000;
pub(crate) const INFINITE: i32 = WIN + 1;
/// Scores of this size or more count plies to the end of the game.
pub(crate) const FORCED: i32 = 9_000;
/// A position that the endgame tables call won. Each ply until it costs one.
pub(crate) const TABLE_WIN: i32 = 7_000;
/// The evaluation stays under this size.
pub(crate) const DECISIVE: i32 = 6_000;

/// The worth of a position to the side to move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Score(pub(crate) i32);

/// How games between equals go on from a score. The three add up to one.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Chances {
    /// The side to move wins.
    pub win: f64,
    /// The game is drawn.
    pub draw: f64,
    /// The side to move loses.
    pub loss: f64,
}

impl Chances {
    /// The expected result, from 0 for a sure loss to 1 for a sure win.
    pub fn expected(self) -> f64 {
        self.win + self.draw / 2.0
    }
}

impl Score {
    /// The score nearest to `men`, on the scale of [`Score::men`].
    pub fn from_men(men: f64) -> Self {
        Self(((men * 100.0).round() as i32).clamp(-WIN, WIN))
    }

    /// In men. A forced result in n plies is ±(100 − n/100), and a line into an ending that the
    /// tables call won is a little under ±70. Every other score is under 60 in size.
    pub fn men(self) -> f64 {
        f64::from(self.0) / 100.0
    }

    /// In hundredths of a man.
    pub fn hundredths(self) -> i32 {
        self.0
    }

    /// The plies until a forced win, negative for a forced loss.
    pub fn plies_to_win(self) -> Option<i32> {
        (self.0.abs() >= FORCED).then(|| self.0.signum() * (WIN - self.0.abs()))
    }

    /// Whether it is a forced result, or leads to an ending that the tables call won or lost.
    pub fn is_decisive(self) -> bool {
        self.0.abs() >= DECISIVE
    }

    /// What this score in `position` has led to in the engine's games against itself.
    pub fn chances(self, variant: Variant, position: &Position) -> Chances {
        let [margin, spread] = Network::built_in(variant).chances[bucket(position)].map(f64::from);
        let ahead = |score: i32| match score {
            DECISIVE.. => 1.0,
            _ if self.is_decisive() => 0.0,
            _ => 1.0 / (1.0 + ((margin - f64::from(score)) / spread).exp()),
        };
        let (win, loss) = (ahead(self.0), ahead(-self.0));
        Chances { win, draw: (1.0 - win - loss).max(0.0), loss }
    }
}

impl Neg for Score {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl fmt::Display for Score {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let result = if self.0 > 0 { "win" } else { "loss" };
        out.pad(&match self.plies_to_win() {
            Some(plies) => format!("{result} in {}", plies.abs()),
            None if self.is_decisive() => format!("table {result}"),
            None => format!("{:+.2}", self.men()),
        })
    }
}
