//! The distribution of the five scores that a pair of games can have.
//!
//! The two games of a pair share an opening, so they are not independent. The pair, not the game,
//! is therefore the unit of every variance.

/// The number of pairs in which a side scored 0, 1, 2, 3 and 4 half points.
pub(crate) type PairCounts = [u64; 5];

/// The five scores, as shares of a pair's two points.
pub(crate) const PAIR_SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

#[derive(Clone, Copy, Debug)]
pub(crate) struct Pentanomial {
    pub(crate) chances: [f64; 5],
}

impl Pentanomial {
    /// The observed frequencies, after `prior` is added to each count.
    pub(crate) fn from_counts(counts: PairCounts, prior: f64) -> Self {
        let total = counts.iter().sum::<u64>() as f64 + counts.len() as f64 * prior;
        Self { chances: counts.map(|count| (count as f64 + prior) / total) }
    }

    pub(crate) fn mean(&self) -> f64 {
        self.expectation(PAIR_SCORES)
    }

    pub(crate) fn variance(&self) -> f64 {
        let mean = self.mean();
        self.expectation(PAIR_SCORES.map(|score| (score - mean).powi(2)))
    }

    pub(crate) fn expectation(&self, values: [f64; 5]) -> f64 {
        self.chances.iter().zip(values).map(|(chance, value)| chance * value).sum()
    }
}
