//! The proof or disproof of a table win, and the counts of the move limits for which it holds.
//!
//! More plies on a counter can only harm the winner. So a proof also holds with lower counts, and
//! a disproof with higher ones. Each carries the furthest counts for which it holds, so that a
//! position is seldom solved twice. The same goes for the deadline.

use std::array;

use damka_board::raw::{LIMIT_COUNT, RunningLimit};

use super::node::ProofNode;

/// The plies counted toward each limit.
pub(super) type Counts = [u8; LIMIT_COUNT];
pub(super) type Limits = [RunningLimit; LIMIT_COUNT];

#[derive(Clone, Copy)]
pub(crate) struct Bound {
    /// The winner can force the win. If not, the loser can draw, or hold out past the deadline.
    pub(crate) is_proof: bool,
    /// The earliest deadline of a proof, or the latest of a disproof.
    pub(crate) plies: u16,
    /// The highest counts of a proof, or the lowest of a disproof.
    pub(super) counts: Counts,
}

impl Bound {
    /// A draw that no counter has a part in.
    pub(super) const DRAW: Self = Self::no_win_within(ProofNode::NO_DEADLINE);

    /// Whatever the counts are, the win cannot be forced in `plies`.
    pub(super) const fn no_win_within(plies: u16) -> Self {
        Self { is_proof: false, plies, counts: [0; LIMIT_COUNT] }
    }

    /// A win as long as every limit, and the deadline, is at least `plies` away.
    pub(super) fn win_within(plies: u8, limits: &Limits) -> Self {
        let counts = limits.map(|limit| limit.length.saturating_sub(plies));
        Self { is_proof: true, plies: plies.into(), counts }
    }

    pub(super) fn holds_under(self, limits: &Limits, deadline: u16) -> bool {
        let mut counts = limits.iter().map(|limit| limit.counted).zip(self.counts);
        if self.is_proof {
            deadline >= self.plies && counts.all(|(count, most)| count <= most)
        } else {
            deadline <= self.plies && counts.all(|(count, least)| count >= least)
        }
    }

    /// The bound for the move that led to this one's position, in which `limits` run.
    pub(super) fn backed_up(self, limits: &Limits) -> Self {
        let counts = array::from_fn(|index| {
            let was_reset = limits[index].counted == 0;
            if self.is_proof && was_reset { u8::MAX } else { self.counts[index].saturating_sub(1) }
        });
        Self { plies: self.plies.saturating_add(1), counts, ..self }
    }

    /// Where both of two proofs hold, or both of two disproofs.
    pub(super) fn and(self, other: Self) -> Self {
        let (plies, tighter): (_, fn(u8, u8) -> u8) = if self.is_proof {
            (self.plies.max(other.plies), u8::min)
        } else {
            (self.plies.min(other.plies), u8::max)
        };
        let counts = array::from_fn(|index| tighter(self.counts[index], other.counts[index]));
        Self { plies, counts, ..self }
    }
}
