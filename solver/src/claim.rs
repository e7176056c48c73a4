//! What a proof is to show.

use damka_board::Color;
use damka_board::raw::Counters;
use damka_endgame::{Outcome, ProofNode};

use crate::value::Value;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Aim {
    /// To win before any draw rule ends the game.
    Win,
    /// Never to lose, however long the game goes on.
    Hold,
    /// Not to lose before a move limit draws the game. That is true more often, but a proof is
    /// larger, since a position is a new one with each count of the limits.
    HoldUntilLimit,
}

/// That `side` can reach its aim, whatever the opponent plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Claim {
    pub(crate) side: Color,
    pub(crate) aim: Aim,
}

impl Claim {
    /// `node` as its prover sees it: with no counts, if it does not depend on the limits.
    #[inline(always)]
    pub(crate) fn node(self, node: ProofNode) -> ProofNode {
        let counters = if self.aim == Aim::Hold { Counters::default() } else { node.counters };
        ProofNode { counters, ..node }
    }

    /// What it says of a position in which `turn` is to move.
    pub(crate) fn value_for(self, turn: Color) -> Value {
        let own = if self.aim == Aim::Win { Value::WIN } else { Value::AT_LEAST_A_DRAW };
        if turn == self.side { own } else { -own }
    }

    /// Whether it is true where the side to move, `turn`, has `outcome`.
    #[inline(always)]
    pub(crate) fn is_met_by(self, outcome: Outcome, turn: Color) -> bool {
        self.value_for(turn).allows(Value::exactly(outcome))
    }
}
