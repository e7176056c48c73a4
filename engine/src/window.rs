//! The alpha-beta window, and what a score means in it.

use std::ops::Neg;

use crate::score::{Margin, Score};

/// The scores that matter to a search are those strictly between `alpha` and `beta`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Window {
    /// The side to move has this much by another line already.
    pub(crate) alpha: Score,
    /// The opponent can avoid this node if it is worth this much or more.
    pub(crate) beta: Score,
}

/// How the result of a search relates to the position's true score.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bound {
    /// The search failed high: the true score is at least the result.
    Lower = 1,
    /// The search failed low: the true score is at most the result.
    Upper = 2,
    /// The result is inside the window.
    Exact = 3,
}

impl Window {
    pub(crate) fn full() -> Self {
        Self { alpha: -Score::INFINITE, beta: Score::INFINITE }
    }

    /// The null window that asks only: is the score above `alpha`?
    #[inline(always)]
    pub(crate) fn above(alpha: Score) -> Self {
        Self { alpha, beta: alpha + Margin::LEAST }
    }

    /// The null window that asks only: is the score at least `beta`?
    #[inline(always)]
    pub(crate) fn at_least(beta: Score) -> Self {
        Self { alpha: beta - Margin::LEAST, beta }
    }

    /// Whether it has room for an exact score, as only nodes of the principal variation do.
    #[inline(always)]
    pub(crate) fn is_pv(self) -> bool {
        self.beta > self.alpha + Margin::LEAST
    }

    #[inline(always)]
    pub(crate) fn bound_of(self, score: Score) -> Bound {
        if score <= self.alpha {
            Bound::Upper
        } else if score >= self.beta {
            Bound::Lower
        } else {
            Bound::Exact
        }
    }
}

/// The same window as the opponent sees it.
impl Neg for Window {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self { alpha: -self.beta, beta: -self.alpha }
    }
}
