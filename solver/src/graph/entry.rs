//! What the graph stores of a node, and under which key.

use damka_board::raw::split_mix;
use damka_endgame::ProofNode;

use crate::claim::Claim;

/// A hash of a claim and a node. Two may share all 72 bits by chance, about once in 100,000 graphs
/// of the largest size. That can spoil a proof, which is then refused.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Key {
    /// Never 0.
    pub(crate) bits: u64,
    pub(super) check: u8,
}

impl Key {
    /// It ignores the deadline.
    #[inline(always)]
    pub(crate) fn of(claim: Claim, ProofNode { position, counters, .. }: &ProofNode) -> Self {
        // A bitboard leaves its highest 29 bits free.
        const FREE: u32 = 35;
        let roles = (claim.number() << 1 | position.turn() as usize) as u64;
        let first = split_mix(position.own().bits() | u64::from(counters.packed()) << FREE);
        let second = split_mix(first ^ (position.opponent().bits() | roles << FREE));
        Self {
            bits: split_mix(second ^ position.kings().bits()).max(1),
            check: (first ^ second >> 8) as u8,
        }
    }

    /// A proof serves under any deadline that it meets. All else is stored for one deadline.
    #[inline(always)]
    pub(crate) fn under(self, deadline: u16) -> Self {
        if deadline == ProofNode::NO_DEADLINE {
            return self;
        }
        Self { bits: split_mix(self.bits ^ u64::from(deadline)).max(1), ..self }
    }
}

/// How a claim stands in one node.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Standing {
    /// `cost` is the proof number: a guess at the nodes that a proof still needs.
    Open {
        cost: f32,
    },
    /// `plies` is the longest line of a win, and means nothing for a draw.
    Proved {
        plies: u16,
    },
    Disproved,
}

impl Standing {
    #[inline(always)]
    pub(crate) fn is_open(self) -> bool {
        matches!(self, Self::Open { .. })
    }

    /// `None` unless it is proved.
    #[inline(always)]
    pub(crate) fn plies(self) -> Option<u16> {
        if let Self::Proved { plies } = self { Some(plies) } else { None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Entry {
    pub(crate) standing: Standing,
    /// The place among the generated moves of the one that proves it, or that was last tried.
    pub(crate) choice: u8,
    /// The nodes that have been spent on it.
    pub(crate) work: f32,
}

/// An entry in one word, which is never 0. Its floats keep only their highest bits.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(super) struct Packed {
    cost_or_plies: u16,
    work: [u8; 3],
    choice: u8,
    kind: u8,
    pub(super) check: u8,
}

const OPEN: u8 = 1;
const PROVED: u8 = 2;
const DISPROVED: u8 = 3;
/// A cost has no sign, so its 16 bits start under the highest.
const COST_SHIFT: u32 = 15;

impl Entry {
    #[inline(always)]
    pub(super) fn packed(self, key: Key) -> Packed {
        let (kind, cost_or_plies) = match self.standing {
            Standing::Open { cost } => (OPEN, (cost.to_bits() >> COST_SHIFT) as u16),
            Standing::Proved { plies } => (PROVED, plies),
            Standing::Disproved => (DISPROVED, 0),
        };
        let [_, work @ ..] = self.work.to_le_bytes();
        Packed { cost_or_plies, work, choice: self.choice, kind, check: key.check }
    }

    /// Whether it may take the place of `old`. What is settled gives way only to a quicker win.
    #[inline(always)]
    pub(super) fn supersedes(self, old: Self) -> bool {
        match (self.standing, old.standing) {
            (Standing::Proved { plies }, Standing::Proved { plies: slower }) => plies < slower,
            (Standing::Proved { .. }, _) | (_, Standing::Open { .. }) => true,
            _ => false,
        }
    }
}

impl Packed {
    #[inline(always)]
    pub(super) fn entry(self) -> Entry {
        let standing = match self.kind {
            OPEN => {
                Standing::Open { cost: f32::from_bits(u32::from(self.cost_or_plies) << COST_SHIFT) }
            }
            PROVED => Standing::Proved { plies: self.cost_or_plies },
            _ => Standing::Disproved,
        };
        let [low, middle, high] = self.work;
        Entry { standing, choice: self.choice, work: f32::from_le_bytes([0, low, middle, high]) }
    }
}
