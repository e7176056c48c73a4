//! A node whose children a sweep is visiting.

use damka_board::Move;
use damka_endgame::ProofNode;

/// How a claim stands in one node.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum ProofState {
    /// `plies` is the longest line of a win, and means nothing for a draw.
    Proved {
        plies: u16,
    },
    Disproved,
    /// `cost` is its proof number: a guess at the work that a proof still needs.
    Open {
        cost: f32,
    },
}

/// What a visit hands to the parent.
#[derive(Clone, Copy)]
pub(super) struct Backup {
    pub(super) state: ProofState,
    /// Some line from here ends in a node that is not settled.
    pub(super) has_open_leaf: bool,
    /// The earliest unfinished visit that a line from here runs back into.
    pub(super) lowlink: u32,
}

impl From<ProofState> for Backup {
    fn from(state: ProofState) -> Self {
        Self { state, has_open_leaf: matches!(state, ProofState::Open { .. }), lowlink: u32::MAX }
    }
}

/// A move to a node that is still open.
#[derive(Clone, Copy)]
pub(super) struct Child {
    pub(super) mv: Move,
    /// Its place among the generated moves.
    pub(super) index: u8,
    pub(super) cost: f32,
}

pub(super) struct Frame {
    pub(super) node: ProofNode,
    pub(super) visit: u32,
    pub(super) is_or_node: bool,
    /// The quiet nodes by which this line has grown in this sweep.
    pub(super) growth: u8,
    /// Its places in the sweep's lists.
    pub(super) first_child: usize,
    pub(super) next_child: usize,
    pub(super) first_pending: usize,
    /// The index of the claimant's move.
    pub(super) choice: u8,
    /// An OR node has a child that is not disproved, or an AND node one that is. No more children
    /// need a visit.
    pub(super) has_cutoff: bool,
    /// What the children have backed up, taken together.
    pub(super) plies: u16,
    pub(super) cost: f32,
    pub(super) has_open_leaf: bool,
    pub(super) lowlink: u32,
}

impl Frame {
    pub(super) fn absorb(&mut self, backup: Backup) {
        match backup.state {
            ProofState::Proved { plies } => self.plies = self.plies.max(plies.saturating_add(1)),
            ProofState::Open { cost } => self.cost += cost,
            ProofState::Disproved => {}
        }
        self.has_open_leaf |= backup.has_open_leaf;
        self.lowlink = self.lowlink.min(backup.lowlink);
        self.has_cutoff |= (backup.state == ProofState::Disproved) != self.is_or_node;
    }
}
