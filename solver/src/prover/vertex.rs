//! What a prover stores of each node that it has expanded, and under which key.

use damka_board::raw::split_mix;
use damka_endgame::ProofNode;

/// A vertex's `plies` until it is proved.
const UNPROVED: u16 = u16::MAX;

/// Two nodes may share a key by chance. That can spoil a proof, which the checker then refuses.
#[inline(always)]
pub(super) fn key(ProofNode { position, counters, .. }: &ProofNode) -> u64 {
    // A bitboard leaves its highest 29 bits free, and these keep the three words apart.
    let rest = u64::from(counters.packed()) << 1 | position.turn() as u64;
    split_mix(position.own().bits() | rest << 37)
        ^ split_mix(position.opponent().bits() | 1 << 36)
        ^ split_mix(position.kings().bits() | 1 << 35)
}

#[derive(Clone, Copy)]
pub(super) struct Vertex {
    /// Its proof number at the last visit.
    pub(super) cost: f32,
    /// The number of that visit.
    pub(super) visit: u32,
    /// The claim is false with a deadline under this.
    least_deadline: u32,
    /// The longest line of the proof of a win. Any other proof has 0.
    plies: u16,
    /// The indices of the claimant's move in the proof, and of the move that was last tried.
    pub(super) proving_move: u8,
    pub(super) tried_move: u8,
}

impl Vertex {
    pub(super) const NEW: Self = Self {
        cost: 0.0,
        visit: 0,
        least_deadline: 0,
        plies: UNPROVED,
        proving_move: 0,
        tried_move: u8::MAX,
    };

    pub(super) fn proof_within(&self, deadline: u16) -> Option<u16> {
        (self.plies != UNPROVED && self.plies <= deadline).then_some(self.plies)
    }

    pub(super) fn fails_within(&self, deadline: u16) -> bool {
        u32::from(deadline) < self.least_deadline
    }

    /// By the move that was last tried. A proof replaces only a longer one.
    pub(super) fn prove(&mut self, plies: u16) {
        self.plies = plies;
        self.proving_move = self.tried_move;
    }

    pub(super) fn disprove(&mut self, deadline: u16) {
        self.least_deadline = u32::from(deadline) + 1;
    }
}
