//! Fits the curves that turn a score into the chances of a win, a draw and a loss.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use damka_endgame::Outcome;
use damka_engine::raw::{BUCKETS, bucket};

use crate::record::Record;

/// Scores outside this range tell nothing more. All scores here are in hundredths of a man.
const SCORES: RangeInclusive<i16> = -300..=300;
/// The grid that is searched for the best curve.
const EVEN_ODDS_SCORES: RangeInclusive<i16> = 10..=118;
const SPREADS: RangeInclusive<i16> = 10..=78;
const GRID_STEP: usize = 2;
/// A curve needs this many positions. Those of one game share its result, so fewer say little.
const LEAST_RESULTS: f64 = 2000.0;
/// Keeps the logarithm finite where a curve leaves no room for a draw.
const LEAST_DRAW_CHANCE: f64 = 1e-12;

/// How the games went on from the positions with one score.
#[derive(Clone, Copy, Default)]
struct Results {
    wins: f64,
    draws: f64,
    losses: f64,
}

type ResultsByScore = BTreeMap<i16, Results>;

/// A logistic curve for the chance of a win. The chance of a loss is its mirror image.
#[derive(Clone, Copy, Default)]
struct Curve {
    /// The score at which half the games are won.
    even_odds_score: i16,
    /// The gain in score that multiplies the odds of a win by e.
    spread: i16,
}

/// Each bucket's best curve, in the form that a network stores, if it has enough results.
pub(crate) fn fit(records: &[Record]) -> [Option<[f32; 2]>; BUCKETS] {
    count_results(records).map(|results| {
        let count: f64 = results.values().map(|it| it.wins + it.draws + it.losses).sum();
        let curve = (count >= LEAST_RESULTS).then(|| most_likely_curve(&results))?;
        Some([curve.even_odds_score.into(), curve.spread.into()])
    })
}

fn count_results(records: &[Record]) -> [ResultsByScore; BUCKETS] {
    let mut by_bucket: [ResultsByScore; BUCKETS] = Default::default();
    for record in records {
        let Some(outcome) = record.result else { continue };
        if !SCORES.contains(&record.score) {
            continue;
        }
        let results = by_bucket[bucket(&record.board.position())].entry(record.score).or_default();
        match outcome {
            Outcome::Win => results.wins += 1.0,
            Outcome::Draw => results.draws += 1.0,
            Outcome::Loss => results.losses += 1.0,
        }
    }
    by_bucket
}

/// The maximum-likelihood fit. Of equally likely curves it takes the last.
fn most_likely_curve(results: &ResultsByScore) -> Curve {
    let mut best = Curve::default();
    let mut best_likelihood = f64::NEG_INFINITY;
    for even_odds_score in EVEN_ODDS_SCORES.step_by(GRID_STEP) {
        for spread in SPREADS.step_by(GRID_STEP) {
            let curve = Curve { even_odds_score, spread };
            let likelihood = curve.log_likelihood(results);
            if likelihood >= best_likelihood {
                best = curve;
                best_likelihood = likelihood;
            }
        }
    }
    best
}

impl Curve {
    fn win_chance(self, score: i16) -> f64 {
        let shortfall = f64::from(self.even_odds_score - score);
        1.0 / (1.0 + (shortfall / f64::from(self.spread)).exp())
    }

    fn log_likelihood(self, results: &ResultsByScore) -> f64 {
        let mut sum = 0.0;
        for (&score, Results { wins, draws, losses }) in results {
            let win = self.win_chance(score);
            let loss = self.win_chance(-score);
            let draw = (1.0 - win - loss).max(LEAST_DRAW_CHANCE);
            sum += wins * win.ln() + losses * loss.ln() + draws * draw.ln();
        }
        sum
    }
}

#[cfg(test)]
mod tests {
    use damka_board::{Game, Variant};
    use rand::{Rng, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;
    use crate::record::Board;

    #[test]
    fn a_curve_is_recovered_from_its_own_results_and_no_other_is_made_up() {
        let truth = Curve { even_odds_score: 60, spread: 20 };
        let position = *Game::new(Variant::Russian).position();
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        let mut random_record = || {
            let score = rng.random_range(-150..=150);
            let result = match rng.random::<f64>() {
                luck if luck < truth.win_chance(score) => Outcome::Win,
                luck if luck > 1.0 - truth.win_chance(-score) => Outcome::Loss,
                _ => Outcome::Draw,
            };
            Record { board: Board::of(&position), outlook: 0.5, score, result: Some(result) }
        };
        let records: Vec<Record> = (0..20_000).map(|_| random_record()).collect();

        let mut expected = [None; BUCKETS];
        assert_eq!(fit(&records[..100]), expected);
        expected[bucket(&position)] = Some([60.0, 20.0]);
        assert_eq!(fit(&records), expected);
    }
}
