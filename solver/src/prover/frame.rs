//! A node whose children a sweep is visiting.

use damka_board::Move;

use super::node::Node;

/// How a claim stands in one node.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Standing {
    /// `plies` is the longest line of a win, and means nothing for a draw.
    Proved {
        plies: u16,
    },
    Refuted,
    /// `cost` is a guess at the work that a proof still needs.
    Open {
        cost: f32,
    },
}

/// What a visit has found.
#[derive(Clone, Copy)]
pub(super) struct Answer {
    pub(super) standing: Standing,
    /// Some line from here ends in a node that is not settled.
    pub(super) has_gap: bool,
    /// The earliest unfinished visit that a line from here runs back into.
    pub(super) earliest_loop: u32,
}

impl From<Standing> for Answer {
    fn from(standing: Standing) -> Self {
        let has_gap = matches!(standing, Standing::Open { .. });
        Self { standing, has_gap, earliest_loop: u32::MAX }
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
    pub(super) node: Node,
    pub(super) visit: u32,
    pub(super) is_claimants: bool,
    /// The quiet nodes by which this line has grown in this sweep.
    pub(super) growth: u8,
    /// Its places in the sweep's lists.
    pub(super) first_child: usize,
    pub(super) next_child: usize,
    pub(super) first_pending: usize,
    /// The index of the claimant's move.
    pub(super) choice: u8,
    /// No more children need a visit.
    pub(super) is_finished: bool,
    pub(super) is_refuted: bool,
    /// What the children have answered, taken together.
    pub(super) plies: u16,
    pub(super) cost: f32,
    pub(super) has_gap: bool,
    pub(super) earliest_loop: u32,
}

impl Frame {
    /// The claimant needs one child that is not refuted, and the opponent one that is.
    pub(super) fn absorb(&mut self, answer: Answer) {
        match answer.standing {
            Standing::Proved { plies } => self.plies = self.plies.max(plies.saturating_add(1)),
            Standing::Open { cost } => self.cost += cost,
            Standing::Refuted => {}
        }
        self.has_gap |= answer.has_gap;
        self.earliest_loop = self.earliest_loop.min(answer.earliest_loop);
        let is_refuted = answer.standing == Standing::Refuted;
        if is_refuted != self.is_claimants {
            self.is_finished = true;
            self.is_refuted = is_refuted;
        }
    }
}
