//! How a claim stands in a node that is not expanded: by the rules, the tables, the graph, the
//! captures that are due, or else a guess.

use damka_board::raw::{Cpu, MoveList, Rules, has_capture};
use damka_endgame::{BlockCache, ProofNode};
use damka_engine::Engine;
use damka_engine::raw::SeenWin;

use super::audit::Auditor;
use super::child::{Child, UNSEEN, list_moves};
use super::estimate::{Estimator, cost_of_searched_win, cost_of_table_win};
use super::task::Log;
use crate::claim::Aim;
use crate::context::Context;
use crate::goal::{Goal, Ruling, lone_capture};
use crate::graph::{Entry, Graph, Key, Standing};

/// The most positions with a choice of captures that one guess follows. Many kings can make millions.
const MOST_CAPTURE_NODES: u32 = 24;
/// The top of a proof leaves the nodes near its floor to the audits of its jobs.
const AUDITED_FLOORS: f32 = 4.0;
const CACHE_SLOTS: usize = 1 << 15;
/// A thread takes room in the graph for this many entries at a time.
const RESERVED_ENTRIES: usize = 64;

/// What a thread keeps from one dive to the next.
pub(crate) struct Scratch<'a> {
    pub(crate) estimator: Estimator<'a>,
    pub(super) auditor: Auditor<'a>,
    /// It is kept only if the caller puts one here.
    pub(crate) log: Option<Log>,
    blocks: BlockCache,
    /// The latest guesses and wins in the tables, by key.
    cache: Box<[(u64, Standing); CACHE_SLOTS]>,
}

impl<'a> Scratch<'a> {
    pub(super) fn new(context: &'a Context<'a>) -> Self {
        let cache = vec![(0, UNSEEN); CACHE_SLOTS].try_into().expect("it has that length");
        Self {
            estimator: Estimator::new(&context.guides),
            auditor: Auditor::new(context),
            log: None,
            blocks: BlockCache::default(),
            cache,
        }
    }
}

pub(super) struct Assessor<'a, 's, C> {
    cpu: C,
    goal: Goal<'a>,
    pub(super) graph: &'a Graph,
    hints: Option<&'a Engine>,
    pub(super) scratch: &'a mut Scratch<'s>,
    /// The positions that it has looked at.
    pub(super) nodes: u64,
    /// The entries that it has reserved in the graph.
    room: usize,
}

impl<C> Drop for Assessor<'_, '_, C> {
    fn drop(&mut self) {
        self.graph.give_back(self.room);
    }
}

impl<'a, 's, C: Cpu> Assessor<'a, 's, C> {
    pub(super) fn new(
        cpu: C,
        goal: Goal<'a>,
        graph: &'a Graph,
        hints: Option<&'a Engine>,
        scratch: &'a mut Scratch<'s>,
    ) -> Self {
        Self { cpu, goal, graph, hints, scratch, nodes: 0, room: 0 }
    }

    /// Follows the captures that leave no choice, and asks the rules and the tables.
    #[inline(always)]
    pub(super) fn reach<R: Rules>(&mut self, mut node: ProofNode, place: u8) -> Child {
        let is_win = self.goal.claim.aim == Aim::Win;
        let mut plies = 1;
        let (ruling, is_in_tables) = loop {
            self.nodes += 1;
            let ruling = self.goal.by_rules::<R>(&node);
            let is_in_tables = self.goal.is_in_tables(&node.position);
            // A win may have to go on in the tables.
            let goes_on = ruling.is_none() && (is_win || !is_in_tables);
            let capture = if goes_on { lone_capture::<R>(&node) } else { None };
            let Some(capture) = capture else { break (ruling, is_in_tables) };
            node = self.goal.claim.child::<R>(&node, capture);
            plies += 1;
        };
        let (cpu, goal, key) = (self.cpu, self.goal, Key::of(self.goal.claim, &node));
        let by_tables =
            |blocks: &mut _| standing_of::<R>(goal.by_tables::<R>(cpu, &node, blocks), &node);
        let standing = match ruling {
            Some(ruling) => standing_of::<R>(ruling, &node),
            None if !is_in_tables => UNSEEN,
            None if is_win => self.cached(key.under(node.deadline), |_, blocks| by_tables(blocks)),
            None => by_tables(&mut self.scratch.blocks),
        };
        if standing.is_open() {
            self.graph.prefetch(key);
        }
        Child { node, key, place, plies, standing, work: 0.0, is_leaf: !standing.is_open() }
    }

    /// Brings a child that was open up to date with the graph.
    #[inline(always)]
    pub(super) fn recall(&self, child: &mut Child) {
        if let Standing::Open { .. } = child.standing
            && let Some(entry) = self.graph.get_under(child.key, child.node.deadline)
        {
            child.standing = entry.standing;
            child.work = entry.work;
        }
    }

    /// Gives a standing to a child that has none yet.
    #[inline(always)]
    pub(super) fn estimate<R: Rules>(&mut self, child: &mut Child, capture_nodes: &mut u32) {
        if child.standing != UNSEEN {
            return;
        }
        child.standing = if let Some(win) = self.hint(&child.node) {
            Standing::Open { cost: cost_of_searched_win(win.plies) }
        } else if *capture_nodes < MOST_CAPTURE_NODES && has_capture::<R>(&child.node.position) {
            *capture_nodes += 1;
            self.cpu.run(
                #[inline(always)]
                || self.by_captures::<R>(child, capture_nodes),
            )
        } else {
            self.guess(child)
        };
    }

    #[inline(always)]
    fn guess(&mut self, &Child { node, key, .. }: &Child) -> Standing {
        let goal = self.goal;
        self.cached(
            key.under(node.deadline),
            #[inline(always)]
            |estimator, _| Standing::Open { cost: estimator.cost(&goal, &node, key.bits) },
        )
    }

    /// Stores a new node with a higher cost and gives it, if the engine's search doubts it. Room must
    /// have been taken for it.
    #[inline(always)]
    pub(super) fn audit(&mut self, own: Child, floor: f32) -> Option<Child> {
        if own.node.deadline != ProofNode::NO_DEADLINE || own.cost() < AUDITED_FLOORS * floor {
            return None;
        }
        let audit = self.scratch.auditor.audit(self.goal.claim, &own.node.position, own.cost())?;
        self.nodes += audit.nodes;
        if audit.surcharge == 1.0 {
            return None;
        }
        let standing = Standing::Open { cost: own.cost() * audit.surcharge };
        self.graph.put(own.key, Entry { standing, choice: 0, work: 0.0 });
        let dearer = Child { standing, ..own };
        self.log(dearer);
        Some(dearer)
    }

    /// For a node that a dive leaves.
    #[inline(always)]
    pub(super) fn log(&mut self, own: Child) {
        if let Some(log) = &mut self.scratch.log {
            log.left.insert(own.key.bits, (self.goal.claim, own));
        }
    }

    /// The win that the engine's search has seen, if the node has a deadline and that meets it.
    #[inline(always)]
    pub(super) fn hint(&self, node: &ProofNode) -> Option<SeenWin> {
        let engine = self.hints.filter(|_| node.deadline != ProofNode::NO_DEADLINE)?;
        let fits =
            |win: &SeenWin| win.winner == self.goal.claim.side && win.plies <= node.deadline.into();
        engine.seen_win(&node.position).filter(fits)
    }

    /// All three steps, for one node.
    #[inline(always)]
    pub(super) fn assess<R: Rules>(
        &mut self,
        node: ProofNode,
        place: u8,
        capture_nodes: &mut u32,
    ) -> Child {
        let mut child = self.reach::<R>(node, place);
        self.recall(&mut child);
        self.estimate::<R>(&mut child, capture_nodes);
        child
    }

    #[inline(always)]
    fn by_captures<R: Rules>(&mut self, parent: &Child, capture_nodes: &mut u32) -> Standing {
        let is_or_node = parent.node.position.turn() == self.goal.claim.side;
        let mut captures = MoveList::new();
        list_moves::<R>(&parent.node, is_or_node, &mut captures);
        let (mut cheapest, mut total, mut longest) = (f32::INFINITY, 0.0, 0);
        for (place, &capture) in captures.iter().enumerate() {
            let next = self.goal.claim.child::<R>(&parent.node, capture);
            let child = self.assess::<R>(next, place as u8, capture_nodes);
            match child.standing {
                Standing::Open { cost } => (cheapest, total) = (cheapest.min(cost), total + cost),
                Standing::Proved { plies } if is_or_node => {
                    // The certificate will need the choice.
                    if !self.take_room() {
                        return Standing::Open { cost: 1.0 };
                    }
                    let standing =
                        Standing::Proved { plies: plies.saturating_add(child.plies.into()) };
                    self.graph.put(parent.key, Entry { standing, choice: child.place, work: 0.0 });
                    return standing;
                }
                Standing::Proved { plies } => {
                    longest = plies.saturating_add(child.plies.into()).max(longest);
                }
                Standing::Disproved if is_or_node => {}
                Standing::Disproved => return Standing::Disproved,
            }
        }
        match (is_or_node, cheapest.is_finite()) {
            (true, true) => Standing::Open { cost: cheapest },
            (false, true) => Standing::Open { cost: total },
            (true, false) => Standing::Disproved,
            (false, false) => Standing::Proved { plies: longest },
        }
    }

    #[inline(always)]
    fn cached(
        &mut self,
        key: Key,
        find: impl FnOnce(&mut Estimator, &mut BlockCache) -> Standing,
    ) -> Standing {
        let slot = &mut self.scratch.cache[key.bits as usize % CACHE_SLOTS];
        if slot.0 != key.bits || slot.1 == UNSEEN {
            *slot = (key.bits, find(&mut self.scratch.estimator, &mut self.scratch.blocks));
        }
        slot.1
    }

    /// Whether one more entry may be added to the graph.
    #[inline(always)]
    pub(super) fn take_room(&mut self) -> bool {
        if self.room == 0 {
            self.room = self.graph.reserve(RESERVED_ENTRIES);
        }
        self.room.checked_sub(1).map(|room| self.room = room).is_some()
    }
}

#[inline(always)]
fn standing_of<R: Rules>(ruling: Ruling, node: &ProofNode) -> Standing {
    match ruling {
        Ruling::Holds { plies } => Standing::Proved { plies },
        Ruling::Fails => Standing::Disproved,
        Ruling::UnsureWin { plies } => Standing::Open { cost: cost_of_table_win::<R>(node, plies) },
        Ruling::Open => UNSEEN,
    }
}
