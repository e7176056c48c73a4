//! What a dive is asked, and what it can report.

use damka_endgame::ProofNode;
use nohash_hasher::IntMap;

use super::child::Child;
use crate::claim::Claim;

#[derive(Clone, Copy)]
pub(crate) struct Task {
    pub(crate) claim: Claim,
    /// It must be in play.
    pub(crate) root: ProofNode,
    /// What the root is expected to cost, or 0 if that is not known.
    pub(crate) cost: f32,
    /// The price at which the root is given up.
    pub(crate) limit: f32,
    /// A new node that costs less is taken as proved, and its cost as work. That gives the top of a
    /// proof.
    pub(crate) floor: f32,
}

impl Task {
    /// For a whole proof, at any price.
    pub(crate) fn new(claim: Claim, root: ProofNode) -> Self {
        Self { claim, root, cost: 0.0, limit: f32::INFINITY, floor: 0.0 }
    }
}

/// The nodes that a thread's dives have been in.
#[derive(Default)]
pub(crate) struct Log {
    /// Those that were taken as proved, in that order and as they stood before.
    pub(crate) assumed: Vec<(Claim, Child)>,
    /// The others by their keys, as they were last left.
    pub(crate) left: IntMap<u64, (Claim, Child)>,
}
