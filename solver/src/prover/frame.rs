//! A node whose children a dive is visiting, and its choice among them.

use super::busy::Busy;
use super::child::{Child, price};
use crate::graph::Standing;

/// The 1 + ε trick: a move replaces the last one only if it is cheaper by this factor.
const ONE_PLUS_EPSILON: f32 = 1.15;
/// Sums over many transpositions stop growing here.
const MOST_COST: f32 = 1e30;
/// Stands for a node that runs back into no unfinished one.
pub(super) const NO_LOWLINK: u32 = u32::MAX;

pub(super) struct Frame {
    /// The node itself, as it stood when it was entered.
    pub(super) own: Child,
    pub(super) is_or_node: bool,
    /// It is left once its price is higher.
    pub(super) limit: f32,
    /// It is not given up before the dive has expanded this many new nodes.
    pub(super) least_expansions: u64,
    /// The dive's work when it was entered.
    pub(super) work_before: f64,
    /// Where its open children begin in the dive's list.
    pub(super) first_child: usize,
    /// The child that is being visited, counted from that one.
    pub(super) visited: usize,
    /// Its proof number at the last step.
    pub(super) cost: f32,
    /// The place of the move that proves it, or that was last tried.
    pub(super) choice: Option<u8>,
    /// The place of the only move that is listed so far, since the engine's search has won with it.
    pub(super) hint: Option<usize>,
    /// An OR node has a child that is proved, or an AND node one that is disproved.
    pub(super) has_cutoff: bool,
    /// The longest line of its proved children.
    pub(super) plies: u16,
    /// How many nodes were pending when it was entered.
    pub(super) first_pending: u32,
    /// The earliest pending node that its proof rests on.
    pub(super) lowlink: u32,
    pub(super) has_busy_mark: bool,
}

/// How far a dive has got.
#[derive(Clone, Copy)]
pub(super) struct Done {
    pub(super) work: f64,
    /// Of nodes that the graph did not have.
    pub(super) expansions: u64,
}

/// What a dive does next.
pub(super) enum Step {
    Enter { child: Child, limit: f32 },
    Leave(Standing),
}

/// The child to visit next.
struct Pick {
    index: usize,
    /// The parent's cost, as it now stands.
    cost: f32,
    /// The price at which another child would be the better one.
    limit: f32,
}

impl Frame {
    /// Takes in a child that is settled, and gives whether it was.
    #[inline(always)]
    pub(super) fn absorb(&mut self, child: &Child) -> bool {
        match child.standing {
            Standing::Open { .. } => return false,
            _ if self.has_cutoff => {}
            Standing::Proved { plies } => {
                self.plies = self.plies.max(plies.saturating_add(child.plies.into()));
                if self.is_or_node {
                    self.has_cutoff = true;
                    self.choice = Some(child.place);
                }
            }
            Standing::Disproved => self.has_cutoff = !self.is_or_node,
        }
        true
    }

    /// The nodes that have been spent on it, once the dive's are `dive_work`.
    #[inline(always)]
    pub(super) fn work(&self, dive_work: f64) -> f32 {
        self.own.work + (dive_work - self.work_before) as f32
    }

    /// `children` are its open ones.
    #[inline(always)]
    pub(super) fn step(&mut self, children: &[Child], done: Done, busy: Option<&Busy>) -> Step {
        if self.has_cutoff || children.is_empty() {
            let is_proved = self.has_cutoff == self.is_or_node;
            return Step::Leave(if is_proved {
                Standing::Proved { plies: self.plies }
            } else {
                Standing::Disproved
            });
        }
        let pick =
            if self.is_or_node { cheapest(children, self.choice) } else { dearest(children, busy) };
        let child = children[pick.index];
        (self.visited, self.choice, self.cost) = (pick.index, Some(child.place), pick.cost);
        let slack = self.limit - price(pick.cost, self.work(done.work));
        if slack < 0.0 && done.expansions >= self.least_expansions {
            return Step::Leave(Standing::Open { cost: pick.cost });
        }
        Step::Enter { child, limit: pick.limit.min(child.price() + slack) }
    }
}

#[inline(always)]
fn cheapest(children: &[Child], last_choice: Option<u8>) -> Pick {
    let (mut best, mut least, mut second) = (0, f32::INFINITY, f32::INFINITY);
    for (index, child) in children.iter().enumerate() {
        let is_last = Some(child.place) == last_choice && child.work > 0.0;
        let price = if is_last { child.price() / ONE_PLUS_EPSILON } else { child.price() };
        if price < least {
            (best, least, second) = (index, price, least);
        } else {
            second = second.min(price);
        }
    }
    let limit = (second * ONE_PLUS_EPSILON).max(children[best].price());
    Pick { index: best, cost: children[best].cost(), limit }
}

/// The dearest reply is the likeliest to refute the move before it. A thread joins another only if
/// every reply is taken.
#[inline(always)]
fn dearest(children: &[Child], busy: Option<&Busy>) -> Pick {
    let (mut best, mut highest, mut total) = (0, (false, 0.0), 0.0);
    for (index, child) in children.iter().enumerate() {
        let is_taken = child.is_shared() && busy.is_some_and(|it| it.has(child.key));
        let rank = (!is_taken, child.price());
        if rank > highest {
            (best, highest) = (index, rank);
        }
        total += child.cost();
    }
    Pick { index: best, cost: total.min(MOST_COST), limit: f32::INFINITY }
}
