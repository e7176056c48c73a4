//! One depth-first walk over the cheapest unfinished proof. Kings can wander through many thousand
//! positions in one line, so the stack is a list.

use std::marker::PhantomData;
use std::mem::take;

use damka_board::raw::{MoveList, Rules, generate, has_capture};
use damka_board::{Game, with_rules};
use damka_endgame::{Outcome, ProofNode};

use super::Prover;
use super::estimate::LEAST_COST;
use super::frame::{Backup, Child, Frame, ProofState};
use super::vertex::{Vertex, key};
use crate::budget::Spend;
use crate::claim::Aim;
use crate::failure::Failure;
use crate::memory::Reservation;
use crate::value::outcome_if_over;

/// Nodes between two looks at the limits.
const POLL_NODES: u64 = 256;
/// The quiet nodes by which a line may grow in one sweep.
const MOST_GROWTH: u8 = 2;
/// The 1 + ε trick: a move replaces the last sweep's only if it is cheaper by this factor.
const ONE_PLUS_EPSILON: f32 = 1.1;
/// The share of its cost at which a node counts again, where lines transpose.
const TRANSPOSITION_SHARE: f32 = 0.3;
/// In a proof of a draw, a reply waits while it costs less than this share of the dearest, which is
/// the likeliest to refute the move before it.
const WAITING_SHARE: f32 = 0.2;
/// Sums over many transpositions stop growing here.
const MOST_COST: f32 = 1e30;

impl Prover<'_> {
    /// One sweep from the position of `game`, which must be in play and outside the tables. A win
    /// has to come within `deadline` plies.
    pub(crate) fn sweep(
        &mut self,
        game: &Game,
        deadline: Option<u16>,
        spend: Spend,
    ) -> Result<ProofState, Failure> {
        let mut root = self.claim.node(ProofNode::root(game));
        root.deadline = deadline.unwrap_or(root.deadline);
        with_rules!(game.variant(), R => Sweep::<R>::new(self, spend).run(root))
    }

    fn vertex(&mut self, key: u64) -> &mut Vertex {
        self.graph.get_mut(&key).expect("it was added when the node was entered")
    }
}

struct Sweep<'a, 'c, R> {
    rules: PhantomData<R>,
    prover: &'a mut Prover<'c>,
    spend: Spend<'a>,
    unreported_nodes: u64,
    first_visit: u32,
    frames: Vec<Frame>,
    /// Those of all the frames, each frame's in the order of their visits.
    children: Vec<Child>,
    /// Tarjan's stack: the visits and keys of the nodes that have shown no open leaf so far.
    pending: Vec<(u32, u64)>,
    memory: Reservation<'c>,
}

impl<'a, 'c, R: Rules> Sweep<'a, 'c, R> {
    fn new(prover: &'a mut Prover<'c>, spend: Spend<'a>) -> Self {
        Self {
            rules: PhantomData,
            spend,
            unreported_nodes: 1,
            first_visit: prover.visits.saturating_add(1),
            frames: Vec::new(),
            children: Vec::new(),
            pending: Vec::new(),
            memory: Reservation::new(&prover.context.provers_free_bytes),
            prover,
        }
    }

    fn run(mut self, root: ProofNode) -> Result<ProofState, Failure> {
        let claim = self.prover.claim;
        let mut backup = self.enter(root, 1.0, 0)?;
        while let Some(frame) = self.frames.last_mut() {
            if let Some(backup) = backup {
                frame.absorb(backup);
            }
            backup = match next_child(frame, &self.children, claim.aim) {
                Some(child) => {
                    let node = claim.node(frame.node.after::<R>(child.mv));
                    let growth = frame.growth;
                    self.enter(node, child.cost, growth)?
                }
                None => self.frames.pop().map(|frame| self.leave(&frame)),
            };
            if self.unreported_nodes >= POLL_NODES
                && !(self.spend)(take(&mut self.unreported_nodes))
            {
                return Err(Failure::Stopped);
            }
        }
        (self.spend)(self.unreported_nodes);
        Ok(backup.expect("the root has been left").state)
    }

    /// Gives what the node backs up, or else pushes its frame.
    fn enter(&mut self, node: ProofNode, cost: f32, growth: u8) -> Result<Option<Backup>, Failure> {
        if let Some(vertex) = self.prover.graph.get(&key(&node)) {
            let state = self.state_of(vertex, &node);
            if !matches!(state, ProofState::Open { .. }) {
                return Ok(Some(state.into()));
            }
            if vertex.visit < self.first_visit {
                return self.push_frame(node, cost, growth).map(|()| None);
            }
            // Only where the limits are not counted can a line come back to a node.
            let is_cycle = self.prover.claim.aim == Aim::Hold
                && self.pending.binary_search_by_key(&vertex.visit, |&(visit, _)| visit).is_ok();
            let cycle = Backup { state, has_open_leaf: false, lowlink: vertex.visit };
            return Ok(Some(if is_cycle { cycle } else { state.into() }));
        }
        if self.prover.context.has_distance_for(&node.position) {
            return Ok(Some(self.ask_tables(&node)?.into()));
        }
        let growth = growth + u8::from(!has_capture::<R>(&node.position));
        if growth > MOST_GROWTH {
            return Ok(Some(ProofState::Open { cost }.into()));
        }
        self.prover.memory.insert(&mut self.prover.graph, key(&node), Vertex::NEW)?;
        self.push_frame(node, cost, growth).map(|()| None)
    }

    /// A distance is slower to read than an outcome, so it waits until a proof needs it.
    fn ask_tables(&mut self, node: &ProofNode) -> Result<ProofState, Failure> {
        let Prover { context, claim, verifies_table_wins, .. } = *self.prover;
        let verdict = if verifies_table_wins {
            context.limited_verdict(&node.position, self.spend)
        } else {
            context.tables.and_then(|tables| tables.verdict(&node.position))
        };
        if verdict.is_none() && !(self.spend)(0) {
            return Err(Failure::Stopped);
        }
        let mut vertex = Vertex::NEW;
        match verdict {
            Some(verdict) if claim.is_met_by(verdict.outcome(), node.position.turn()) => {
                let plies = verdict.plies().unwrap_or(0);
                vertex.prove(plies);
                // The tables' distance is exact, so no earlier deadline can be met.
                vertex.disprove(plies.saturating_sub(1));
            }
            _ => vertex.disprove(ProofNode::NO_DEADLINE),
        }
        self.prover.memory.insert(&mut self.prover.graph, key(node), vertex)?;
        Ok(self.state_of(&vertex, node))
    }

    fn push_frame(&mut self, node: ProofNode, cost: f32, growth: u8) -> Result<(), Failure> {
        // A prover that has used up its numbers has been at work for hours, and is as good as full.
        let visit = self.prover.visits.checked_add(1).ok_or(Failure::OutOfMemory)?;
        self.prover.visits = visit;
        let key = key(&node);
        let vertex = self.prover.vertex(key);
        vertex.visit = visit;
        vertex.cost = cost;
        let last_choice = vertex.tried_move;
        let is_or_node = node.position.turn() == self.prover.claim.side;
        let mut frame = Frame {
            node,
            visit,
            is_or_node,
            growth,
            first_child: self.children.len(),
            next_child: self.children.len(),
            first_pending: self.pending.len(),
            choice: last_choice,
            has_cutoff: false,
            plies: 0,
            cost: 0.0,
            has_open_leaf: false,
            lowlink: u32::MAX,
        };
        self.list_children(&mut frame)?;
        let rank = |child: &Child| match is_or_node {
            true if child.index == last_choice => child.cost / ONE_PLUS_EPSILON,
            true => child.cost,
            false => -child.cost,
        };
        self.children[frame.first_child..]
            .sort_unstable_by(|one, other| rank(one).total_cmp(&rank(other)));
        self.memory.push(&mut self.pending, (visit, key))?;
        self.memory.push(&mut self.frames, frame)
    }

    /// Lists the children that are open, and tells the frame of the others.
    fn list_children(&mut self, frame: &mut Frame) -> Result<(), Failure> {
        let mut moves = MoveList::new();
        generate::<R>(&frame.node.position, &mut moves);
        // A move's index is a byte. To leave out a move of the claimant is sound, and so is to give
        // up on a node, but a reply must never be left out.
        if moves.len() > usize::from(u8::MAX) && !frame.is_or_node {
            frame.absorb(ProofState::Disproved.into());
        }
        for (index, &mv) in (0..u8::MAX).zip(&moves) {
            if frame.has_cutoff {
                break;
            }
            match self.evaluate(&self.prover.claim.node(frame.node.after::<R>(mv))) {
                ProofState::Open { cost } => {
                    self.memory.push(&mut self.children, Child { mv, index, cost })?;
                }
                settled => {
                    frame.choice = index;
                    frame.absorb(settled.into());
                }
            }
        }
        Ok(())
    }

    /// How a node stands, without a visit.
    fn evaluate(&mut self, node: &ProofNode) -> ProofState {
        self.unreported_nodes += 1;
        let Prover { context, claim, .. } = *self.prover;
        let position = &node.position;
        let settled_by = |outcome| match claim.is_met_by(outcome, position.turn()) {
            true => ProofState::Proved { plies: 0 },
            false => ProofState::Disproved,
        };
        if let Some(outcome) = outcome_if_over(node.status::<R>(&context.repeated), position) {
            return settled_by(outcome);
        }
        if node.deadline == 0 {
            return settled_by(Outcome::Draw);
        }
        if claim.aim != Aim::Win && position.piece_count() <= context.table_pieces {
            return context.table_outcome(position).map_or(ProofState::Disproved, settled_by);
        }
        let key = key(node);
        if let Some(vertex) = self.prover.graph.get(&key) {
            return self.state_of(vertex, node);
        }
        let cost = self.prover.estimator.cost::<R>(node, key);
        if cost.is_finite() { ProofState::Open { cost } } else { ProofState::Disproved }
    }

    fn state_of(&self, vertex: &Vertex, node: &ProofNode) -> ProofState {
        if let Some(plies) = vertex.proof_within(node.deadline) {
            ProofState::Proved { plies }
        } else if vertex.fails_within(node.deadline) {
            ProofState::Disproved
        } else if vertex.visit >= self.first_visit {
            ProofState::Open { cost: vertex.cost * TRANSPOSITION_SHARE }
        } else {
            ProofState::Open { cost: vertex.cost }
        }
    }

    /// Stores what the children of a frame that has been popped have shown.
    fn leave(&mut self, frame: &Frame) -> Backup {
        let Frame { has_open_leaf, lowlink, .. } = *frame;
        let runner_up = self.children.get(frame.next_child).map_or(MOST_COST, |child| child.cost);
        self.children.truncate(frame.first_child);
        let vertex = self.prover.vertex(key(&frame.node));
        vertex.tried_move = frame.choice;
        let is_disproved = frame.has_cutoff != frame.is_or_node;
        if is_disproved || has_open_leaf {
            self.pending.truncate(frame.first_pending);
        }
        if is_disproved {
            vertex.disprove(frame.node.deadline);
            return ProofState::Disproved.into();
        }
        if has_open_leaf || lowlink < frame.visit {
            vertex.cost = frame.cost.min(runner_up * ONE_PLUS_EPSILON).clamp(LEAST_COST, MOST_COST);
            let state = ProofState::Open { cost: vertex.cost };
            return Backup { state, has_open_leaf, lowlink };
        }
        let plies = if self.prover.claim.aim == Aim::Win { frame.plies } else { 0 };
        for (_, key) in self.pending.drain(frame.first_pending..) {
            self.prover.vertex(key).prove(plies);
        }
        ProofState::Proved { plies }.into()
    }
}

/// The child to visit next. `children` ends with the frame's own.
fn next_child(frame: &mut Frame, children: &[Child], aim: Aim) -> Option<Child> {
    while !frame.has_cutoff {
        let child = *children.get(frame.next_child)?;
        frame.next_child += 1;
        frame.choice = child.index;
        let is_cheap = child.cost < WAITING_SHARE * children[frame.first_child].cost;
        if !(is_cheap && frame.has_open_leaf && aim != Aim::Win) {
            return Some(child);
        }
        frame.cost += child.cost;
    }
    None
}
