//! The generalised sequential probability ratio test on game pairs, in normalised Elo, after Michel
//! Van den Bergh's notes on the subject.

use std::f64::consts::{LN_10, SQRT_2};

use serde::{Deserialize, Serialize};

use crate::pentanomial::{PAIR_SCORES, PairCounts, Pentanomial};

/// Added to the count of each pair score, so that none has a probability of 0.
const PRIOR_PAIRS: f64 = 1e-3;
const FITTING_ROUNDS: usize = 8;
const BISECTIONS: usize = 50;

/// Tests H1, that the first engine is `elo1` better, against H0, that it is only `elo0` better.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sprt {
    pub elo0: f64,
    pub elo1: f64,
    /// The chance of accepting H1 when H0 is true.
    pub alpha: f64,
    /// The chance of accepting H0 when H1 is true.
    pub beta: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Decision {
    /// The change fails.
    H0,
    /// The change passes.
    H1,
}

impl Sprt {
    /// The log-likelihood ratio at which the test makes this decision.
    pub fn bound(&self, decision: Decision) -> f64 {
        match decision {
            Decision::H0 => (self.beta / (1.0 - self.alpha)).ln(),
            Decision::H1 => ((1.0 - self.beta) / self.alpha).ln(),
        }
    }

    pub fn llr(&self, pairs: PairCounts) -> f64 {
        let observed = Pentanomial::from_counts(pairs, PRIOR_PAIRS);
        let under_h0 = maximum_likelihood(&observed, self.elo0).chances;
        let under_h1 = maximum_likelihood(&observed, self.elo1).chances;
        let mut sum = 0.0;
        for (score, count) in pairs.into_iter().enumerate() {
            sum += count as f64 * (under_h1[score] / under_h0[score]).ln();
        }
        sum
    }

    pub fn decision(&self, pairs: PairCounts) -> Option<Decision> {
        let llr = self.llr(pairs);
        if llr <= self.bound(Decision::H0) {
            Some(Decision::H0)
        } else if llr >= self.bound(Decision::H1) {
            Some(Decision::H1)
        } else {
            None
        }
    }
}

/// Of the distributions with this normalised Elo, the one under which `observed` is most likely.
fn maximum_likelihood(observed: &Pentanomial, elo: f64) -> Pentanomial {
    // Normalised Elo is a scale for (mean - 1/2) / sigma, and the root of 2 converts from games
    // to pairs.
    let t_value = elo * SQRT_2 * LN_10 / 800.0;
    let mut fitted = Pentanomial { chances: [0.2; 5] };
    for _ in 0..FITTING_ROUNDS {
        let constraint = linear_constraint(&fitted, t_value);
        let multiplier = lagrange_multiplier(observed, &constraint);
        fitted.chances = std::array::from_fn(|score| {
            observed.chances[score] / (1.0 + multiplier * constraint[score])
        });
    }
    fitted
}

/// The constraint `mean - 1/2 = t_value × sigma`, made linear around the last fit: a term for each
/// pair score, whose expectation must be 0.
fn linear_constraint(last_fit: &Pentanomial, t_value: f64) -> [f64; 5] {
    let mean = last_fit.mean();
    let variance = last_fit.variance();
    PAIR_SCORES.map(|score| {
        let z_squared = (score - mean).powi(2) / variance;
        score - 0.5 - t_value * variance.sqrt() * (1.0 + z_squared) / 2.0
    })
}

/// The root `x` of `Σ chance × term / (1 + x × term)`, which falls steadily between its poles.
fn lagrange_multiplier(observed: &Pentanomial, terms: &[f64; 5]) -> f64 {
    // Keeps the bracket finite when all the terms have one sign.
    const TINY: f64 = 1e-9;
    let mut low = -1.0 / terms.iter().copied().fold(TINY, f64::max);
    let mut high = -1.0 / terms.iter().copied().fold(-TINY, f64::min);
    for _ in 0..BISECTIONS {
        let middle = (low + high) / 2.0;
        if observed.expectation(terms.map(|term| term / (1.0 + middle * term))) > 0.0 {
            low = middle;
        } else {
            high = middle;
        }
    }
    (low + high) / 2.0
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::distr::{Distribution, weighted::WeightedIndex};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    fn sprt(elo1: f64) -> Sprt {
        Sprt { elo0: 0.0, elo1, alpha: 0.05, beta: 0.05 }
    }

    /// Draws pairs from `truth` until the test decides.
    fn simulate(sprt: Sprt, truth: &Pentanomial, rng: &mut ChaCha8Rng) -> Decision {
        let pair_scores = WeightedIndex::new(truth.chances).unwrap();
        let mut pairs = [0; 5];
        loop {
            pairs[pair_scores.sample(rng)] += 1;
            if let Some(decision) = sprt.decision(pairs) {
                return decision;
            }
        }
    }

    #[test]
    fn the_llr_reproduces_fastchess() {
        assert!((sprt(2.0).llr([365, 16618, 36229, 16974, 390]) - 2.25).abs() < 0.005);
    }

    #[test]
    fn one_sided_matches_are_decided_but_not_at_once() {
        assert_eq!(sprt(10.0).decision([0, 0, 0, 0, 3]), None);
        assert_eq!(sprt(10.0).decision([0, 0, 0, 0, 200]), Some(Decision::H1));
        assert_eq!(sprt(10.0).decision([200, 0, 0, 0, 0]), Some(Decision::H0));
        assert!(sprt(10.0).llr([0, 0, 500, 0, 0]) <= 0.0);
    }

    #[test]
    fn simulated_matches_err_at_the_stated_rates() {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        let typical = Pentanomial { chances: [0.03, 0.22, 0.5, 0.22, 0.03] };
        for (true_elo, wrong) in [(0.0, Decision::H1), (50.0, Decision::H0)] {
            let truth = maximum_likelihood(&typical, true_elo);
            let errors =
                (0..400).filter(|_| simulate(sprt(50.0), &truth, &mut rng) == wrong).count();
            // 5% of 400 is 20.
            assert!((8..=32).contains(&errors), "true Elo {true_elo}: {errors} errors in 400");
        }
    }
}
