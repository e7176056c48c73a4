//! One side's wins, draws and losses, and the Elo difference that they show.

use std::fmt;

use serde::Serialize;

use crate::pentanomial::{PairCounts, Pentanomial};
use crate::repeats::Novelty;
use crate::score::{GameScore, PairScore};

/// The half-width of a 95% interval, in standard deviations.
const Z_95: f64 = 1.959_964;
/// Added to the count of each pair score, so that a few equal pairs do not have a variance of 0.
const PRIOR_PAIRS: f64 = 0.2;
/// A score of all or none of the points is moved by this many points, so that its Elo is finite.
const PERFECT_SCORE_DISCOUNT: f64 = 0.25;

/// One side's results. The wins, draws and losses are those of all its games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Tally {
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    /// The pairs that are evidence: each that differs from the others, once.
    pub pairs: PairCounts,
    /// The number of pairs that repeat one of `pairs`.
    #[serde(skip)]
    pub repeats: u64,
}

/// An Elo difference with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Elo {
    pub elo: f64,
    pub elo_low: f64,
    pub elo_high: f64,
}

/// The games that Elo is computed from.
struct Evidence {
    games: u64,
    half_points: u64,
}

impl Tally {
    /// Counts both games of a pair, and the pair.
    pub fn add_pair(&mut self, pair: PairScore, novelty: Novelty) {
        self.count_game(pair.as_white);
        self.count_game(pair.as_black);
        self.count_pair(pair, novelty);
    }

    pub(crate) fn count_game(&mut self, score: GameScore) {
        match score {
            GameScore::Loss => self.losses += 1,
            GameScore::Draw => self.draws += 1,
            GameScore::Win => self.wins += 1,
        }
    }

    /// Counts a pair whose games are counted already.
    pub(crate) fn count_pair(&mut self, pair: PairScore, novelty: Novelty) {
        match novelty {
            Novelty::New => self.pairs[usize::from(pair.half_points())] += 1,
            Novelty::Repeat => self.repeats += 1,
        }
    }

    pub fn games(&self) -> u64 {
        self.wins + self.draws + self.losses
    }

    /// The games that are evidence. A game that lacks its twin is among them only while no pair
    /// has repeated, since after that it is likely to be a repeat itself.
    fn evidence(&self) -> Evidence {
        if self.repeats == 0 {
            return Evidence { games: self.games(), half_points: 2 * self.wins + self.draws };
        }
        Evidence {
            games: 2 * self.pairs.iter().sum::<u64>(),
            half_points: self.pairs.iter().zip(0..).map(|(count, score)| count * score).sum(),
        }
    }

    pub fn elo(&self) -> Elo {
        let evidence = self.evidence();
        let games = evidence.games.max(1) as f64;
        let lead = evidence.half_points as f64 - evidence.games as f64;
        let score = 0.5 + lead / (2.0 * games);
        let pair_variance = Pentanomial::from_counts(self.pairs, PRIOR_PAIRS).variance();
        let margin = Z_95 * (pair_variance / (games / 2.0)).sqrt();
        Elo {
            elo: logistic_elo(score, games),
            elo_low: logistic_elo(score - margin, games),
            elo_high: logistic_elo(score + margin, games),
        }
    }
}

/// The Elo difference at which `score` is the expected share of the points.
fn logistic_elo(score: f64, games: f64) -> f64 {
    let least = PERFECT_SCORE_DISCOUNT / games;
    let score = score.clamp(least, 1.0 - least);
    400.0 * (score / (1.0 - score)).log10()
}

impl fmt::Display for Tally {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { wins, draws, losses, .. } = self;
        let Elo { elo, elo_low, elo_high } = self.elo();
        write!(out, "+{wins} ={draws} -{losses}, Elo {elo:+.1} ({elo_low:+.1} to {elo_high:+.1})")
    }
}
