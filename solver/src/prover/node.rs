//! A position in a proof.

use damka_board::raw::{Counters, Rules, key_after, split_mix};
use damka_board::{Move, Position};

use crate::claim::Aim;

/// Stands for a win that may take any number of plies.
pub(crate) const NO_DEADLINE: u16 = u16::MAX;

#[derive(Clone, Copy)]
pub(super) struct Node {
    pub(super) position: Position,
    position_key: u64,
    /// They stay at zero for a claim that does not count the limits.
    pub(super) counters: Counters,
    /// The plies within which the game has to be won.
    pub(super) deadline: u16,
}

impl Node {
    pub(super) fn new(position: Position, counters: Counters, deadline: u16) -> Self {
        Self { position, position_key: position.key(), counters, deadline }
    }

    #[inline(always)]
    pub(super) fn after<R: Rules>(&self, mv: Move, aim: Aim) -> Self {
        let position = self.position.after(mv);
        let mut counters = self.counters;
        if aim.counts_limits() {
            counters = counters.after::<R>(&self.position, mv, &position);
        }
        let plies_used = u16::from(self.deadline != NO_DEADLINE);
        Self {
            position,
            position_key: key_after(self.position_key, &self.position, mv),
            counters,
            deadline: self.deadline.saturating_sub(plies_used),
        }
    }

    /// Two nodes may share a key by chance. That can spoil a proof, which the checker then refuses.
    #[inline(always)]
    pub(super) fn key(&self) -> u64 {
        split_mix(self.position_key ^ u64::from(self.counters.packed()))
    }
}
