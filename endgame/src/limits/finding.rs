//! What is known of a table win, and for which counts of the move limits it holds.
//!
//! More plies on a counter can only harm the winner. So a win that survives also does with lower
//! counts, and one that is spoiled also is with higher ones. Each finding carries the furthest
//! counts for which its proof holds, so that a position is seldom solved twice. The same goes for
//! the deadline.

use std::array;

use damka_board::raw::{LIMIT_COUNT, RunningLimit};

/// Stands for a win that may take any number of plies.
pub(crate) const NO_DEADLINE: u16 = u16::MAX;

/// What the draw rules do to a win in the tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fate {
    /// The winner can force it all the same.
    Survives,
    /// The loser can force a draw, or hold out past the deadline.
    Spoiled,
}

/// The plies counted toward each limit.
pub(super) type Counts = [u8; LIMIT_COUNT];
pub(super) type Limits = [RunningLimit; LIMIT_COUNT];

#[derive(Clone, Copy)]
pub(crate) struct Finding {
    pub(crate) fate: Fate,
    /// The earliest deadline with which the win survives, or the latest with which it is spoiled.
    pub(crate) plies: u16,
    /// The highest counts with which the win survives, or the lowest with which it is spoiled.
    pub(super) bound: Counts,
}

impl Finding {
    /// A draw that no counter has a part in.
    pub(super) const ALWAYS_SPOILED: Self = Self::takes_over(NO_DEADLINE);

    /// Whatever the counts are, the win cannot be forced in `plies`.
    pub(super) const fn takes_over(plies: u16) -> Self {
        Self { fate: Fate::Spoiled, plies, bound: [0; LIMIT_COUNT] }
    }

    /// The win survives as long as every limit, and the deadline, is at least `plies` away.
    pub(super) fn survives_with(plies: u8, limits: &Limits) -> Self {
        let bound = limits.map(|limit| limit.length.saturating_sub(plies));
        Self { fate: Fate::Survives, plies: plies.into(), bound }
    }

    /// The win is spoiled as soon as limit number `index` is at most `plies` away.
    pub(super) fn spoiled_with(plies: u8, limits: &Limits, index: usize) -> Self {
        let mut finding = Self::ALWAYS_SPOILED;
        finding.bound[index] = limits[index].length.saturating_sub(plies);
        finding
    }

    pub(super) fn holds_under(self, limits: &Limits, deadline: u16) -> bool {
        let mut counts = limits.iter().map(|limit| limit.counted).zip(self.bound);
        match self.fate {
            Fate::Survives => deadline >= self.plies && counts.all(|(count, most)| count <= most),
            Fate::Spoiled => deadline <= self.plies && counts.all(|(count, least)| count >= least),
        }
    }

    /// The finding for the move that led to this finding's position, in which `limits` run.
    pub(super) fn backed_up(self, limits: &Limits) -> Self {
        let bound = array::from_fn(|index| {
            let was_reset = limits[index].counted == 0;
            match self.fate {
                Fate::Survives if was_reset => u8::MAX,
                Fate::Survives | Fate::Spoiled => self.bound[index].saturating_sub(1),
            }
        });
        Self { fate: self.fate, plies: self.plies.saturating_add(1), bound }
    }

    /// The finding that rests on both of two with the same fate.
    pub(super) fn and(self, other: Self) -> Self {
        let bound = array::from_fn(|index| match self.fate {
            Fate::Survives => self.bound[index].min(other.bound[index]),
            Fate::Spoiled => self.bound[index].max(other.bound[index]),
        });
        let plies = match self.fate {
            Fate::Survives => self.plies.max(other.plies),
            Fate::Spoiled => self.plies.min(other.plies),
        };
        Self { fate: self.fate, plies, bound }
    }
}
