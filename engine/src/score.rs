//! Scores. One scale holds three kinds, the same for both signs:
//!
//! | Size, in hundredths of a man | Kind |
//! |---|---|
//! | under 6,000 | An evaluation |
//! | 7,000 less the plies to it | An ending that the endgame tables call won |
//! | 10,000 less the plies to it | A forced end of the game |

use std::fmt;
use std::ops::{Add, Mul, Neg, Sub};

use crate::depth::Ply;

const WIN: i32 = 10_000;
/// Scores of this size or more count the plies to the end of the game.
const LEAST_FORCED: i32 = 9_000;
const TABLE_WIN: i32 = 7_000;
/// Evaluations stay under this size.
const LEAST_DECISIVE: i32 = 6_000;

/// The worth of a position to the side to move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Score(i32);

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
    #[inline(always)]
    pub fn hundredths(self) -> i32 {
        self.0
    }

    /// The plies until a forced win, negative for a forced loss.
    #[inline(always)]
    pub fn plies_to_win(self) -> Option<i32> {
        self.is_forced().then(|| self.0.signum() * (WIN - self.0.abs()))
    }

    /// Whether it is a forced result, or leads to an ending that the tables call won or lost. Of
    /// the latter it is not settled whether a move limit draws the game first.
    #[inline(always)]
    pub fn is_decisive(self) -> bool {
        self.0.abs() >= LEAST_DECISIVE
    }
}

/// The search's own operations.
impl Score {
    pub(crate) const DRAW: Self = Self(0);
    /// Above every real score.
    pub(crate) const INFINITE: Self = Self(WIN + 1);

    #[inline(always)]
    pub(crate) fn from_hundredths(hundredths: i32) -> Self {
        Self(hundredths)
    }

    #[inline(always)]
    pub(crate) fn win_in(plies: i32) -> Self {
        Self(WIN - plies)
    }

    #[inline(always)]
    pub(crate) fn loss_in(plies: i32) -> Self {
        -Self::win_in(plies)
    }

    #[inline(always)]
    pub(crate) fn table_win_in(plies: i32) -> Self {
        Self(TABLE_WIN - plies)
    }

    /// Whether it counts the plies to the end of the game.
    #[inline(always)]
    pub(crate) fn is_forced(self) -> bool {
        self.0.abs() >= LEAST_FORCED
    }

    /// For a decisive score, the plies to the end of the game or to the tables.
    pub(crate) fn plies_to_decision(self) -> Option<u32> {
        let top = if self.is_forced() { WIN } else { TABLE_WIN };
        self.is_decisive().then(|| top.abs_diff(self.0.abs()))
    }

    #[inline(always)]
    pub(crate) fn is_decisive_win(self) -> bool {
        self.0 >= LEAST_DECISIVE
    }

    #[inline(always)]
    pub(crate) fn is_decisive_loss(self) -> bool {
        self.0 <= -LEAST_DECISIVE
    }

    /// The nearest score that is not decisive, since an evaluation proves nothing.
    #[inline(always)]
    pub(crate) fn as_evaluation(self) -> Self {
        Self(self.0.clamp(1 - LEAST_DECISIVE, LEAST_DECISIVE - 1))
    }

    #[inline(always)]
    pub(crate) fn halfway_to(self, other: Self) -> Self {
        Self((self.0 + other.0) / 2)
    }

    /// The search counts a decisive score's plies from the root. This counts them from the node at
    /// `ply` instead, which holds wherever in a tree that position comes up again.
    #[inline(always)]
    pub(crate) fn counted_from_node(self, ply: Ply) -> Self {
        self.sooner_by(ply.plies())
    }

    /// The inverse of [`Score::counted_from_node`].
    #[inline(always)]
    pub(crate) fn counted_from_root(self, ply: Ply) -> Self {
        self.sooner_by(-ply.plies())
    }

    #[inline(always)]
    fn sooner_by(self, plies: i32) -> Self {
        if self.is_decisive() { Self(self.0 + self.0.signum() * plies) } else { self }
    }
}

impl Neg for Score {
    type Output = Self;

    #[inline(always)]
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

/// A difference between two scores, in hundredths of a man.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Margin(pub(crate) i32);

impl Margin {
    /// The step from one score to the next.
    pub(crate) const LEAST: Self = Self(1);
    /// Reaches from any score past either end of the scale.
    pub(crate) const UNLIMITED: Self = Self(2 * Score::INFINITE.0);
}

impl Add<Margin> for Score {
    type Output = Self;

    #[inline(always)]
    fn add(self, margin: Margin) -> Self {
        Self(self.0 + margin.0)
    }
}

impl Sub<Margin> for Score {
    type Output = Self;

    #[inline(always)]
    fn sub(self, margin: Margin) -> Self {
        Self(self.0 - margin.0)
    }
}

impl Mul<i32> for Margin {
    type Output = Self;

    fn mul(self, factor: i32) -> Self {
        Self(self.0 * factor)
    }
}
