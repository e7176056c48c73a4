//! One depth-first walk over the cheapest unfinished proof. Kings can wander through many thousand
//! positions in one line, so the stack is a list.

use std::marker::PhantomData;
use std::mem::take;

use damka_board::raw::{MoveList, Rules, can_move, generate, has_capture};
use damka_endgame::{Outcome, Verdict};

use super::Prover;
use super::estimate::LEAST_COST;
use super::frame::{Answer, Child, Frame, Standing};
use super::graph::Entry;
use super::node::{NO_DEADLINE, Node};
use crate::budget::Spend;
use crate::claim::Aim;
use crate::memory::Share;

/// Nodes between two looks at the limits.
const POLL_NODES: u64 = 256;
/// The quiet nodes by which a line may grow in one sweep.
const MOST_GROWTH: u8 = 2;
/// A move replaces the last sweep's only if it is cheaper by this factor.
const LOYALTY: f32 = 1.1;
/// The share of its cost at which a node counts again, where lines transpose.
const TRANSPOSITION_SHARE: f32 = 0.3;
/// In a proof of a draw, a reply waits while it costs less than this share of the dearest, which is
/// the likeliest to refute the move before it.
const WAITING_SHARE: f32 = 0.2;
/// Sums over many transpositions stop growing here.
const MOST_COST: f32 = 1e30;

/// Why a sweep has ended early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    Stopped,
    OutOfMemory,
}

pub(super) struct Sweep<'a, 'g, R> {
    rules: PhantomData<R>,
    prover: &'a mut Prover<'g>,
    spend: Spend<'a>,
    unreported_nodes: u64,
    first_visit: u32,
    frames: Vec<Frame>,
    /// Those of all the frames, each frame's in the order of their visits.
    children: Vec<Child>,
    /// Tarjan's stack: the visits and keys of the nodes that have shown no gap so far.
    pending: Vec<(u32, u64)>,
    memory: Share<'g>,
}

impl<'a, 'g, R: Rules> Sweep<'a, 'g, R> {
    pub(super) fn new(prover: &'a mut Prover<'g>, spend: Spend<'a>) -> Self {
        Self {
            rules: PhantomData,
            spend,
            unreported_nodes: 1,
            first_visit: prover.visits.saturating_add(1),
            frames: Vec::new(),
            children: Vec::new(),
            pending: Vec::new(),
            memory: prover.ground.provers_memory.nothing_yet(),
            prover,
        }
    }

    pub(super) fn run(mut self, root: Node) -> Result<Standing, Halt> {
        let mut answer = self.enter(root, 1.0, 0)?;
        while let Some(frame) = self.frames.last_mut() {
            if let Some(answer) = answer {
                frame.absorb(answer);
            }
            answer = match next_child(frame, &self.children, self.prover.claim.aim) {
                Some(child) => {
                    let node = frame.node.after::<R>(child.mv, self.prover.claim.aim);
                    let growth = frame.growth;
                    self.enter(node, child.cost, growth)?
                }
                None => self.leave()?,
            };
            if self.unreported_nodes >= POLL_NODES
                && !(self.spend)(take(&mut self.unreported_nodes))
            {
                return Err(Halt::Stopped);
            }
        }
        (self.spend)(self.unreported_nodes);
        Ok(answer.expect("the root has answered").standing)
    }

    /// Gives the node's answer, or else pushes its frame.
    fn enter(&mut self, node: Node, cost: f32, mut growth: u8) -> Result<Option<Answer>, Halt> {
        if let Some(entry) = self.prover.graph.get(node.key()) {
            let standing = self.standing_of(entry, &node);
            if !matches!(standing, Standing::Open { .. }) {
                return Ok(Some(standing.into()));
            }
            if entry.visit >= self.first_visit {
                return Ok(Some(self.answer_to_second_visit(entry, standing)));
            }
        } else if self.prover.ground.has_distance_for(&node.position) {
            return Ok(Some(self.ask_tables(&node)?.into()));
        } else if !has_capture::<R>(&node.position) {
            if growth == MOST_GROWTH {
                return Ok(Some(Standing::Open { cost }.into()));
            }
            growth += 1;
        }
        self.push_frame(node, cost, growth)?;
        Ok(None)
    }

    /// Only where the limits are not counted can a line come back to a node.
    fn answer_to_second_visit(&self, entry: &Entry, standing: Standing) -> Answer {
        let is_pending = self.prover.claim.aim == Aim::Hold
            && self.pending.binary_search_by_key(&entry.visit, |&(visit, _)| visit).is_ok();
        if is_pending {
            Answer { standing, has_gap: false, earliest_loop: entry.visit }
        } else {
            standing.into()
        }
    }

    /// A distance is slower to read than an outcome, so it waits until a proof needs it.
    fn ask_tables(&mut self, node: &Node) -> Result<Standing, Halt> {
        let ground = self.prover.ground;
        let verdict = if self.prover.doubts_tables {
            ground.verdict_after_capture(&node.position, self.spend)
        } else {
            ground.tables.and_then(|tables| tables.verdict(&node.position))
        };
        if verdict.is_none() && !(self.spend)(0) {
            return Err(Halt::Stopped);
        }
        let claim = self.prover.claim;
        let is_enough =
            |verdict: &Verdict| claim.is_met_by(verdict.outcome(), node.position.turn());
        let entry = self.entry(node.key())?;
        match verdict.filter(is_enough) {
            Some(verdict) => {
                let plies = verdict.plies().unwrap_or(0);
                entry.prove(plies);
                // The tables' distance is exact, so no earlier deadline can be met.
                entry.refute(plies.saturating_sub(1));
            }
            None => entry.refute(NO_DEADLINE),
        }
        Ok(entry
            .proof_within(node.deadline)
            .map_or(Standing::Refuted, |plies| Standing::Proved { plies }))
    }

    fn push_frame(&mut self, node: Node, cost: f32, growth: u8) -> Result<(), Halt> {
        // A prover that has used up its numbers has been at work for hours, and is as good as full.
        let visit = self.prover.visits.checked_add(1).ok_or(Halt::OutOfMemory)?;
        self.prover.visits = visit;
        let entry = self.entry(node.key())?;
        entry.visit = visit;
        entry.cost = cost;
        let last_choice = entry.tried_move;
        let is_claimants = node.position.turn() == self.prover.claim.side;
        let mut frame = Frame {
            node,
            visit,
            is_claimants,
            growth,
            first_child: self.children.len(),
            next_child: self.children.len(),
            first_pending: self.pending.len(),
            choice: last_choice,
            is_finished: false,
            is_refuted: is_claimants,
            plies: 0,
            cost: 0.0,
            has_gap: false,
            earliest_loop: u32::MAX,
        };
        self.list_children(&mut frame)?;
        let rank = |child: &Child| match is_claimants {
            true if child.index == last_choice => child.cost / LOYALTY,
            true => child.cost,
            false => -child.cost,
        };
        self.children[frame.first_child..]
            .sort_unstable_by(|one, other| rank(one).total_cmp(&rank(other)));
        push(&mut self.memory, &mut self.pending, (visit, node.key()))?;
        push(&mut self.memory, &mut self.frames, frame)
    }

    /// Lists the children that are open, and tells the frame of the others.
    fn list_children(&mut self, frame: &mut Frame) -> Result<(), Halt> {
        let mut moves = MoveList::new();
        generate::<R>(&frame.node.position, &mut moves);
        // A move's index is a byte. To leave out a move of the claimant is sound, and so is to give
        // up on a node, but a reply must never be left out.
        if moves.len() > usize::from(u8::MAX) && !frame.is_claimants {
            frame.absorb(Standing::Refuted.into());
            return Ok(());
        }
        for (index, &mv) in (0..u8::MAX).zip(&moves) {
            match self.look_at(&frame.node.after::<R>(mv, self.prover.claim.aim)) {
                Standing::Open { cost } => {
                    push(&mut self.memory, &mut self.children, Child { mv, index, cost })?;
                }
                settled => {
                    frame.choice = index;
                    frame.absorb(settled.into());
                }
            }
            if frame.is_finished {
                break;
            }
        }
        Ok(())
    }

    /// How a node stands, without a visit.
    fn look_at(&mut self, node: &Node) -> Standing {
        self.unreported_nodes += 1;
        let ground = self.prover.ground;
        let claim = self.prover.claim;
        let position = &node.position;
        let settled_by = |outcome| match claim.is_met_by(outcome, position.turn()) {
            true => Standing::Proved { plies: 0 },
            false => Standing::Refuted,
        };
        if !can_move::<R>(position) {
            return settled_by(Outcome::Loss);
        }
        let is_too_late = node.counters.plies_left::<R>(position) == 0 || node.deadline == 0;
        if is_too_late || ground.repeated.contains(position) {
            return settled_by(Outcome::Draw);
        }
        if claim.aim != Aim::Win
            && let Some(tables) = ground.tables_for(position)
        {
            return tables.outcome(position).map_or(Standing::Refuted, settled_by);
        }
        if let Some(entry) = self.prover.graph.get(node.key()) {
            return self.standing_of(entry, node);
        }
        let cost = self.prover.estimator.cost::<R>(node);
        if cost.is_finite() { Standing::Open { cost } } else { Standing::Refuted }
    }

    fn standing_of(&self, entry: &Entry, node: &Node) -> Standing {
        if let Some(plies) = entry.proof_within(node.deadline) {
            Standing::Proved { plies }
        } else if entry.fails_within(node.deadline) {
            Standing::Refuted
        } else if entry.visit >= self.first_visit {
            Standing::Open { cost: entry.cost * TRANSPOSITION_SHARE }
        } else {
            Standing::Open { cost: entry.cost }
        }
    }

    /// Pops the last frame, stores what its children have shown, and gives its answer.
    fn leave(&mut self) -> Result<Option<Answer>, Halt> {
        let Some(frame) = self.frames.pop() else { return Ok(None) };
        let runner_up = self.children.get(frame.next_child).map(|child| child.cost);
        self.children.truncate(frame.first_child);
        let key = frame.node.key();
        self.entry(key)?.tried_move = frame.choice;
        if frame.is_refuted || frame.has_gap {
            self.pending.truncate(frame.first_pending);
        }
        if frame.is_refuted {
            self.entry(key)?.refute(frame.node.deadline);
            return Ok(Some(Standing::Refuted.into()));
        }
        if !frame.has_gap && frame.earliest_loop >= frame.visit {
            let plies = if self.prover.claim.aim == Aim::Win { frame.plies } else { 0 };
            while self.pending.len() > frame.first_pending
                && let Some((_, key)) = self.pending.pop()
            {
                self.entry(key)?.prove(plies);
            }
            return Ok(Some(Standing::Proved { plies }.into()));
        }
        let cheapest = runner_up.map_or(frame.cost, |cost| frame.cost.min(cost * LOYALTY));
        let cost = cheapest.clamp(LEAST_COST, MOST_COST);
        self.entry(key)?.cost = cost;
        let Frame { has_gap, earliest_loop, .. } = frame;
        Ok(Some(Answer { standing: Standing::Open { cost }, has_gap, earliest_loop }))
    }

    fn entry(&mut self, key: u64) -> Result<&mut Entry, Halt> {
        self.prover.graph.entry(key).ok_or(Halt::OutOfMemory)
    }
}

/// The child to visit next. `children` ends with the frame's own.
fn next_child(frame: &mut Frame, children: &[Child], aim: Aim) -> Option<Child> {
    while !frame.is_finished {
        let child = *children.get(frame.next_child)?;
        frame.next_child += 1;
        frame.choice = child.index;
        let is_cheap = child.cost < WAITING_SHARE * children[frame.first_child].cost;
        if !(is_cheap && frame.has_gap && aim != Aim::Win) {
            return Some(child);
        }
        frame.cost += child.cost;
    }
    None
}

fn push<T>(memory: &mut Share, list: &mut Vec<T>, item: T) -> Result<(), Halt> {
    if !memory.makes_room_in_list(list) {
        return Err(Halt::OutOfMemory);
    }
    list.push(item);
    Ok(())
}
