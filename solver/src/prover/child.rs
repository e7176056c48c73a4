//! A node as its parent knows it.

use damka_board::raw::{MoveList, Rules, generate};
use damka_endgame::ProofNode;

use crate::graph::{Key, Standing};

/// A proof that has taken long is likely to take long still, whatever its leaves promise. So this share
/// of a node's work counts toward its price.
const WORK_SHARE: f32 = 0.22;
/// For a cheaper node, telling the other threads of it takes longer than the work that it saves.
const LEAST_SHARED_PRICE: f32 = 1000.0;
/// A choice is a byte. To leave out a move of the claimant is sound.
const MOST_CHOICES: usize = 256;
/// The standing of a child that has yet to be estimated.
pub(super) const UNSEEN: Standing = Standing::Open { cost: 0.0 };

#[derive(Clone, Copy)]
pub(crate) struct Child {
    /// Where the move leads, once the captures that leave no choice are made.
    pub(crate) node: ProofNode,
    pub(crate) key: Key,
    /// The place of the move among its parent's.
    pub(crate) place: u8,
    /// From its parent. A root has 0.
    pub(crate) plies: u8,
    pub(crate) standing: Standing,
    pub(crate) work: f32,
    /// The rules or the tables have settled it.
    pub(crate) is_leaf: bool,
}

impl Child {
    /// The longest line of its proof, from its parent.
    #[inline(always)]
    pub(crate) fn line_plies(&self) -> Option<u16> {
        Some(self.standing.plies()?.saturating_add(self.plies.into()))
    }

    #[inline(always)]
    pub(crate) fn cost(&self) -> f32 {
        if let Standing::Open { cost } = self.standing { cost } else { 0.0 }
    }

    #[inline(always)]
    pub(crate) fn price(&self) -> f32 {
        price(self.cost(), self.work)
    }

    /// Whether threads keep track of each other in it.
    #[inline(always)]
    pub(super) fn is_shared(&self) -> bool {
        self.price() >= LEAST_SHARED_PRICE
    }
}

/// What moves are chosen and given up by.
#[inline(always)]
pub(super) fn price(cost: f32, work: f32) -> f32 {
    cost + WORK_SHARE * work
}

/// The moves that a proof considers.
#[inline(always)]
pub(crate) fn list_moves<R: Rules>(node: &ProofNode, is_or_node: bool, moves: &mut MoveList) {
    generate::<R>(&node.position, moves);
    if is_or_node && moves.len() > MOST_CHOICES {
        moves.sort_unstable_by_key(|mv| mv.order());
        moves.truncate(MOST_CHOICES);
    }
}
