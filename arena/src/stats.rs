//! One side's wins, draws and losses, and the Elo difference that they show.

use std::fmt;

use serde::Serialize;

use crate::pentanomial::{PairCounts, Pentanomial};

/// The half-width of a 95% interval, in standard deviations.
const Z_95: f64 = 1.959_964;
/// Added to the count of each pair score, so that a few equal pairs do not have a variance of 0.
const PRIOR_PAIRS: f64 = 0.2;
/// A score of all or none of the points is moved by this many points, so that its Elo is finite.
const PERFECT_SCORE_DISCOUNT: f64 = 0.25;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Stats {
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    /// The pairs that are evidence: each that differs from the others, once.
    pub pairs: PairCounts,
    pub repeats: u64,
}

/// An Elo difference with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Elo {
    pub elo: f64,
    pub elo_low: f64,
    pub elo_high: f64,
}

impl Stats {
    /// `half_points` are 0 for a loss, 1 for a draw and 2 for a win.
    pub fn add_game(&mut self, half_points: u8) {
        match half_points {
            0 => self.losses += 1,
            1 => self.draws += 1,
            _ => self.wins += 1,
        }
    }

    /// Counts a pair whose games have been added. `half_points` are those of both.
    pub fn add_pair(&mut self, half_points: u8, is_new: bool) {
        if is_new {
            self.pairs[usize::from(half_points)] += 1;
        } else {
            self.repeats += 1;
        }
    }

    pub(crate) fn games(&self) -> u64 {
        self.wins + self.draws + self.losses
    }

    /// A game that lacks its twin counts only while no pair has repeated, since after that it is
    /// likely to be a repeat itself.
    pub fn elo(&self) -> Elo {
        let (games, half_points) = if self.repeats == 0 {
            (self.games(), 2 * self.wins + self.draws)
        } else {
            let half_points = self.pairs.iter().zip(0..).map(|(count, score)| count * score);
            (2 * self.pairs.iter().sum::<u64>(), half_points.sum())
        };
        let lead = half_points as f64 - games as f64;
        let games = games.max(1) as f64;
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

impl fmt::Display for Stats {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { wins, draws, losses, .. } = self;
        let Elo { elo, elo_low, elo_high } = self.elo();
        write!(out, "+{wins} ={draws} -{losses}, Elo {elo:+.1} ({elo_low:+.1} to {elo_high:+.1})")
    }
}
