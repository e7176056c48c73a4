//! One thread's depth-first search from a root, until that is settled or its turn is over. Kings can
//! wander through many thousand positions in one line, so the stack is a list.

use damka_board::raw::{Cpu, CpuLevel, MoveList, Rules};
use damka_board::{Position, with_cpu, with_rules};
use damka_endgame::ProofNode;
use damka_engine::Engine;

use super::assess::{Assessor, Scratch};
use super::busy::Busy;
use super::child::{Child, list_moves, price};
use super::frame::{Done, Frame, NO_LOWLINK, Step};
use super::pending::{Pending, Waiting};
use super::task::Task;
use crate::budget::Spend;
use crate::claim::Aim;
use crate::context::Context;
use crate::graph::{Entry, Graph, Key, Standing};

/// Nodes between two looks at the limits and at the other threads' results.
const POLL_NODES: u64 = 256;
/// Those results are looked up for the root, and for so many of the first frames if they are shared.
const WATCHED_FRAMES: usize = 100;
/// The cost of a pending node whose cycle has not closed. It is quickly walked again.
const RESUMING_COST: f32 = 40.0;

/// What the dives of all threads share.
#[derive(Clone, Copy)]
pub(super) struct Shared<'a> {
    pub(super) context: &'a Context<'a>,
    pub(super) graph: &'a Graph,
    /// `None` for a lone thread.
    pub(super) busy: Option<&'a Busy>,
    pub(super) hints: Option<&'a Engine>,
}

impl Shared<'_> {
    pub(super) fn dive(self, task: Task, scratch: &mut Scratch, spend: Spend) -> Child {
        with_rules!(self.context.variant(), R => with_cpu!(CpuLevel::best(), cpu => {
            let mut dive = Dive::new(cpu, self, task, scratch, spend);
            cpu.run(#[inline(always)] || dive.run::<R>())
        }))
    }
}

struct Dive<'a, 's, C> {
    task: Task,
    busy: Option<&'a Busy>,
    assessor: Assessor<'a, 's, C>,
    spend: Spend<'a>,
    frames: Vec<Frame>,
    /// The open children of all the frames.
    children: Vec<Child>,
    pending: Pending,
    assumed_work: f64,
    expansions: u64,
    reported_nodes: u64,
    /// Every frame is to be left.
    is_over: bool,
}

impl<'a, 's, C: Cpu> Dive<'a, 's, C> {
    fn new(
        cpu: C,
        shared: Shared<'a>,
        task: Task,
        scratch: &'a mut Scratch<'s>,
        spend: Spend<'a>,
    ) -> Self {
        Self {
            task,
            assessor: Assessor::new(
                cpu,
                shared.context.goal(task.claim),
                shared.graph,
                shared.hints,
                scratch,
            ),
            busy: shared.busy,
            spend,
            frames: Vec::new(),
            children: Vec::new(),
            pending: Pending::default(),
            assumed_work: 0.0,
            expansions: 0,
            reported_nodes: 0,
            is_over: false,
        }
    }

    #[inline(always)]
    fn run<R: Rules>(&mut self) -> Child {
        let Task { claim, root: node, cost, limit, .. } = self.task;
        let key = Key::of(claim, &node);
        let standing = Standing::Open { cost };
        let root = Child { node, key, place: 0, plies: 0, standing, work: 0.0, is_leaf: false };
        let mut step = Step::Enter { child: root, limit };
        loop {
            let left = match step {
                Step::Enter { child, limit } => self.enter::<R>(child, limit),
                Step::Leave(standing) => Some(self.leave(standing)),
            };
            if let Some((child, lowlink)) = left {
                if self.frames.is_empty() {
                    (self.spend)(self.assessor.nodes - self.reported_nodes);
                    return child;
                }
                self.take_back(child, lowlink);
            }
            if self.assessor.nodes >= self.reported_nodes + POLL_NODES {
                self.poll();
            }
            step = self.next_step::<R>();
        }
    }

    #[inline(always)]
    fn work(&self) -> f64 {
        self.assessor.nodes as f64 + self.assumed_work
    }

    #[inline(always)]
    fn done(&self) -> Done {
        Done { work: self.work(), expansions: self.expansions }
    }

    /// Pushes the node's frame. If it needs none, gives it back with its lowlink.
    #[inline(always)]
    fn enter<R: Rules>(&mut self, mut own: Child, limit: f32) -> Option<(Child, u32)> {
        let entry = self.assessor.graph.get_under(own.key, own.node.deadline);
        if let Some(entry) = entry {
            own.work = entry.work;
            if !entry.standing.is_open() {
                return Some((Child { standing: entry.standing, ..own }, NO_LOWLINK));
            }
        }
        if let Some(place) = self.pending.place_of(own.key) {
            return Some((Child { standing: Standing::Proved { plies: 0 }, ..own }, place));
        }
        if !self.make_room(&own, entry) {
            self.is_over = true;
            return Some((own, NO_LOWLINK));
        }
        if own.cost() < self.task.floor && entry.is_none() && !self.frames.is_empty() {
            return Some((self.assume(own), NO_LOWLINK));
        }
        let is_or_node = own.node.position.turn() == self.task.claim.side;
        // The audit after the claimant's move covers the replies.
        if entry.is_none()
            && (!is_or_node || self.frames.is_empty())
            && let Some(dearer) = self.assessor.audit(own, self.task.floor)
        {
            return Some((dearer, NO_LOWLINK));
        }
        let hint = self.assessor.hint(&own.node).filter(|_| is_or_node);
        let mut frame = Frame {
            own,
            is_or_node,
            limit,
            least_expansions: self.frames.last().map_or(0, |parent| parent.least_expansions),
            work_before: self.work(),
            first_child: self.children.len(),
            visited: 0,
            cost: 0.0,
            choice: entry.map(|entry| entry.choice),
            hint: hint.and_then(|win| win.best_move),
            has_cutoff: false,
            plies: 0,
            first_pending: self.pending.len(),
            lowlink: NO_LOWLINK,
            has_busy_mark: own.is_shared() && self.busy.is_some_and(|busy| busy.mark(own.key)),
        };
        // With counts, no node comes again.
        if self.task.claim.aim == Aim::Hold && can_recur(&own.node.position) {
            self.pending.push(own.key);
            // Round a cycle, costs count themselves and would rise for ever with no new node.
            frame.least_expansions = self.expansions + 1;
        }
        self.expansions += u64::from(entry.is_none());
        self.list_children::<R>(&mut frame);
        self.frames.push(frame);
        None
    }

    /// Whatever comes of a node can then be stored. Under a deadline, a proof has another key.
    #[inline(always)]
    fn make_room(&mut self, own: &Child, entry: Option<Entry>) -> bool {
        let has_deadline = own.node.deadline != ProofNode::NO_DEADLINE;
        (entry.is_some() && !has_deadline) || self.assessor.take_room()
    }

    fn assume(&mut self, own: Child) -> Child {
        if let Some(log) = &mut self.assessor.scratch.log {
            log.assumed.push((self.task.claim, own));
        }
        self.assumed_work += f64::from(own.cost());
        let standing = Standing::Proved { plies: 0 };
        self.assessor.graph.put(own.key, Entry { standing, choice: 0, work: own.cost() });
        Child { standing, ..own }
    }

    /// The cheap ways to a cutoff come first, and the graph's memory is fetched in the meantime.
    #[inline(always)]
    fn list_children<R: Rules>(&mut self, frame: &mut Frame) {
        let mut moves = MoveList::new();
        list_moves::<R>(&frame.own.node, frame.is_or_node, &mut moves);
        for (place, &mv) in moves.iter().enumerate() {
            if frame.hint.is_some_and(|hinted| hinted != place) {
                continue;
            }
            let node = self.task.claim.child::<R>(&frame.own.node, mv);
            let child = self.assessor.reach::<R>(node, place as u8);
            if !frame.absorb(&child) {
                self.children.push(child);
            } else if frame.has_cutoff {
                return;
            }
        }
        self.update_children(
            frame,
            #[inline(always)]
            |dive, frame, child| dive.recall(frame, child),
        );
        self.update_children(
            frame,
            #[inline(always)]
            |dive, _, child| dive.assessor.estimate::<R>(child, &mut 0),
        );
    }

    /// Drops the children that `update` settles, and stops at a cutoff.
    #[inline(always)]
    fn update_children(
        &mut self,
        frame: &mut Frame,
        update: impl Fn(&mut Self, &mut Frame, &mut Child),
    ) {
        let mut index = frame.first_child;
        while !frame.has_cutoff && index < self.children.len() {
            let mut child = self.children[index];
            update(self, frame, &mut child);
            if frame.absorb(&child) {
                self.children.swap_remove(index);
            } else {
                self.children[index] = child;
                index += 1;
            }
        }
    }

    #[inline(always)]
    fn recall(&self, frame: &mut Frame, child: &mut Child) {
        self.assessor.recall(child);
        if child.standing.is_open()
            && let Some(place) = self.pending.place_of(child.key)
        {
            frame.lowlink = frame.lowlink.min(place);
            child.standing = Standing::Proved { plies: 0 };
        }
    }

    #[inline(always)]
    fn next_step<R: Rules>(&mut self) -> Step {
        if self.has_failed_hint() {
            self.list_all_moves::<R>();
        }
        let done = self.done();
        let frame = self.frames.last_mut().expect("there is a frame");
        match frame.step(&self.children[frame.first_child..], done, self.busy) {
            Step::Enter { .. } if self.is_over => Step::Leave(Standing::Open { cost: frame.cost }),
            Step::Leave(Standing::Open { .. }) if !self.is_over => self.reconsider(),
            step => step,
        }
    }

    #[inline(always)]
    fn has_failed_hint(&self) -> bool {
        let frame = self.frames.last().expect("there is a frame");
        frame.hint.is_some() && !frame.has_cutoff && self.children.len() == frame.first_child
    }

    /// The search may have won with the top frame's position under other counts.
    #[cold]
    fn list_all_moves<R: Rules>(&mut self) {
        let mut frame = Frame { hint: None, ..self.frames.pop().expect("there is a frame") };
        self.list_children::<R>(&mut frame);
        self.frames.push(frame);
    }

    /// The top frame seems too dear, but a transposition or another thread may have made its children
    /// cheaper.
    #[inline(always)]
    fn reconsider(&mut self) -> Step {
        let mut frame = self.frames.pop().expect("there is a frame");
        self.update_children(&mut frame, |dive, frame, child| dive.recall(frame, child));
        let step = frame.step(&self.children[frame.first_child..], self.done(), self.busy);
        self.frames.push(frame);
        step
    }

    /// Tells the top frame what has come of the child that it visited.
    #[inline(always)]
    fn take_back(&mut self, child: Child, lowlink: u32) {
        let frame = self.frames.last_mut().expect("there is a frame");
        let index = frame.first_child + frame.visited;
        frame.lowlink = frame.lowlink.min(lowlink);
        if frame.absorb(&child) {
            self.children.swap_remove(index);
        } else {
            self.children[index] = child;
        }
    }

    /// Pops the top frame, and stores what it has shown.
    #[inline(always)]
    fn leave(&mut self, standing: Standing) -> (Child, u32) {
        let frame = self.frames.pop().expect("there is a frame");
        self.children.truncate(frame.first_child);
        let Child { key, node, .. } = frame.own;
        if let Some(busy) = self.busy.filter(|_| frame.has_busy_mark) {
            busy.unmark(key);
        }
        let work = frame.work(self.work());
        let choice = frame.choice.unwrap_or(0);
        let own = Child { standing, work, ..frame.own };
        self.assessor.log(own);
        let is_proved = standing.plies().is_some();
        if is_proved && frame.lowlink < frame.first_pending {
            self.pending.set(frame.first_pending, Waiting { key, choice, work });
            return (own, frame.lowlink);
        }
        if self.pending.len() > frame.first_pending {
            let standing =
                if is_proved { standing } else { Standing::Open { cost: RESUMING_COST } };
            for Waiting { key, choice, work } in self.pending.close(frame.first_pending) {
                self.assessor.graph.put(key, Entry { standing, choice, work });
            }
        }
        let key = if is_proved { key } else { key.under(node.deadline) };
        self.assessor.graph.put(key, Entry { standing, choice, work });
        (own, NO_LOWLINK)
    }

    #[cold]
    fn poll(&mut self) {
        let nodes = self.assessor.nodes - self.reported_nodes;
        self.reported_nodes = self.assessor.nodes;
        self.assessor.scratch.auditor.earn(nodes);
        self.is_over |=
            !(self.spend)(nodes) || self.assessor.graph.is_full() || self.is_overtaken();
    }

    /// Whether another thread has settled or given up a node of this one's line.
    fn is_overtaken(&self) -> bool {
        let is_watched = |frame: &&Frame| frame.own.plies == 0 || frame.own.is_shared();
        let is_overtaken = |Frame { own, limit, .. }: &Frame| {
            let Some(entry) = self.assessor.graph.get_under(own.key, own.node.deadline) else {
                return false;
            };
            let Standing::Open { cost } = entry.standing else { return true };
            entry.work > own.work && price(cost, entry.work) > *limit
        };
        self.busy.is_some()
            && self.frames.iter().take(WATCHED_FRAMES).filter(is_watched).any(is_overtaken)
    }
}

/// A man never moves back, so each side needs a king.
#[inline(always)]
fn can_recur(position: &Position) -> bool {
    position.kings().intersects(position.own()) && position.kings().intersects(position.opponent())
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use damka_board::{Color, Game, Variant};

    use crate::certificate::Problem;
    use crate::claim::{Aim, Claim};
    use crate::prover::{Prover, Task};
    use crate::solver::Solver;

    #[test]
    fn a_dive_past_its_limit_ends_soon_although_its_moves_leave_the_cycle() {
        // Each of White's moves takes the only black king.
        let game = Game::from_fen(Variant::Russian, "W:WKa1,c1,e1,g1:BKd4,a7,b8,d8").unwrap();
        let solver = Solver::default();
        let context = solver.context(Problem::of(&game));
        let claim = Claim { side: Color::White, aim: Aim::Hold };
        let task = Task { limit: 1.0, ..Task::new(claim, claim.root(&game)) };
        Prover::new(&context, 1 << 20).each_thread(|diver| {
            for _ in 0..20 {
                let spent = Cell::new(0);
                let root = diver.dive(task, &|nodes| spent.replace(spent.get() + nodes) < 10_000);
                assert!(root.standing.is_open() && spent.get() < 1000, "{}", spent.get());
            }
        });
    }
}
