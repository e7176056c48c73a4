//! Fits the curves that turn a score into the chances of a win, a draw and a loss.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use damka_engine::raw::{BUCKETS, bucket};
use itertools::iproduct;

use crate::record::{NO_RESULT, Record};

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

/// The numbers of losses, draws and wins that have followed each score.
type ResultsByScore = BTreeMap<i16, [f64; 3]>;

/// A logistic curve for the chance of a win. The chance of a loss is its mirror image.
#[derive(Clone, Copy)]
struct Curve {
    /// The score at which half the games are won.
    even_odds_score: i16,
    /// The gain in score that multiplies the odds of a win by e.
    spread: i16,
}

/// Each bucket's best curve, in the form that a network stores, if it has enough results.
pub(crate) fn fit(records: &[Record]) -> [Option<[f32; 2]>; BUCKETS] {
    let mut by_bucket: [ResultsByScore; BUCKETS] = Default::default();
    for record in records {
        if record.result != NO_RESULT && SCORES.contains(&record.score) {
            let results = &mut by_bucket[bucket(&record.board.position())];
            results.entry(record.score).or_default()[(record.result + 1) as usize] += 1.0;
        }
    }
    by_bucket.map(|results| {
        let count: f64 = results.values().flatten().sum();
        let curve = (count >= LEAST_RESULTS).then(|| most_likely_curve(&results))?;
        Some([curve.even_odds_score.into(), curve.spread.into()])
    })
}

/// The maximum-likelihood fit. Of equally likely curves it takes the last.
fn most_likely_curve(results: &ResultsByScore) -> Curve {
    let (_, best) = iproduct!(EVEN_ODDS_SCORES.step_by(GRID_STEP), SPREADS.step_by(GRID_STEP))
        .map(|(even_odds_score, spread)| Curve { even_odds_score, spread })
        .map(|curve| (curve.log_likelihood(results), curve))
        .max_by(|one, other| one.0.total_cmp(&other.0))
        .expect("the grid is not empty");
    best
}

impl Curve {
    fn win_chance(self, score: i16) -> f64 {
        let shortfall = f64::from(self.even_odds_score - score);
        1.0 / (1.0 + (shortfall / f64::from(self.spread)).exp())
    }

    fn log_likelihood(self, results: &ResultsByScore) -> f64 {
        let mut sum = 0.0;
        for (&score, [losses, draws, wins]) in results {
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
                luck if luck < truth.win_chance(score) => 1,
                luck if luck > 1.0 - truth.win_chance(-score) => -1,
                _ => 0,
            };
            Record { board: Board::of(&position), outlook: 0.5, score, result }
        };
        let records: Vec<Record> = (0..20_000).map(|_| random_record()).collect();

        let mut expected = [None; BUCKETS];
        assert_eq!(fit(&records[..100]), expected);
        expected[bucket(&position)] = Some([60.0, 20.0]);
        assert_eq!(fit(&records), expected);
    }
}
