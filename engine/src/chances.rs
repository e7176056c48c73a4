//! Turns a score into the chances of a win, a draw and a loss.

use damka_board::Position;

use crate::eval::weights::bucket;
use crate::network::Network;
use crate::score::Score;

/// How games between equals go on from a score. The three add up to one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Chances {
    /// The side to move wins.
    pub win: f64,
    /// The game is drawn.
    pub draw: f64,
    /// The side to move loses.
    pub loss: f64,
}

impl Chances {
    /// A certain draw.
    pub const DRAW: Self = Self { win: 0.0, draw: 1.0, loss: 0.0 };

    /// The expected result, from 0 for a sure loss to 1 for a sure win.
    pub fn expected(self) -> f64 {
        self.win + self.draw / 2.0
    }
}

impl Network {
    /// What `score` in `position` has led to in the games on which this network was trained.
    pub fn chances(&self, score: Score, position: &Position) -> Chances {
        let head = &self.weights().heads[bucket(position)];
        let [even_odds_score, spread] = head.chances.map(f64::from);
        let chance_of_winning = |score: Score| {
            if score.is_decisive_win() {
                1.0
            } else if score.is_decisive_loss() {
                0.0
            } else {
                let shortfall = even_odds_score - f64::from(score.hundredths());
                1.0 / (1.0 + (shortfall / spread).exp())
            }
        };
        let win = chance_of_winning(score);
        let loss = chance_of_winning(-score);
        Chances { win, draw: (1.0 - win - loss).max(0.0), loss }
    }
}
