//! One thread's state, and how it notices that the search is over.

use std::marker::PhantomData;
use std::sync::atomic::Ordering::Relaxed;

use damka_board::Color;
use damka_board::raw::{Cpu, Rules};

use super::correction::Corrections;
use super::eval_cache::EvalCache;
use super::history::History;
use super::pv::PvTable;
use super::repetition::KeyStack;
use super::task::Task;
use crate::depth::Depth;
use crate::eval::Evaluator;
use crate::hash::SharedHash;
use crate::params::Params;
use crate::score::Margin;

/// Nodes between two looks at the clock and the signals.
const POLL_NODES: u64 = 1024;
/// The first iteration is finished whatever the limits say, so that there is a move to play. But
/// with many kings even one ply can take long, so past this many nodes it too may be cut short.
const FIRST_ITERATION_NODES: u64 = 20_000;

/// What one thread keeps from one search to the next.
#[derive(bytemuck::Zeroable)]
pub(crate) struct ThreadMemory {
    pub(super) history: History,
    pub(super) corrections: Corrections,
    pub(super) eval_cache: EvalCache,
}

/// A thread that searches under the rules `R` with the instruction set `C`.
pub(super) struct Searcher<'a, R, C> {
    rules: PhantomData<R>,
    pub(super) cpu: C,
    pub(super) task: &'a Task<'a>,
    // These two are copied from the task, to save an indirection at every node.
    pub(super) params: Params,
    pub(super) hash: SharedHash<'a>,
    pub(super) memory: &'a mut ThreadMemory,
    pub(super) evaluator: Evaluator<'a>,
    /// The endgame tables are asked about positions with this many pieces or fewer.
    pub(super) endgame_pieces: u32,
    /// By the side to move, what the outcome of a known ending adds to an evaluation.
    pub(super) bonus: [Margin; 2],
    pub(super) keys: KeyStack,
    pub(super) pv: PvTable,
    /// The depth of the iteration.
    pub(super) root_depth: Depth,
    /// This thread's nodes.
    pub(super) nodes: u64,
    /// How many of them have been added to the task's total.
    nodes_flushed: u64,
    next_poll: u64,
    /// The leading thread has yet to finish its first iteration.
    pub(super) needs_a_move: bool,
    /// The search is unwinding. Scores returned from now on mean nothing, and must not be kept.
    pub(super) stopped: bool,
}

impl<'a, R: Rules, C: Cpu> Searcher<'a, R, C> {
    pub(super) fn new(cpu: C, task: &'a Task<'a>, memory: &'a mut ThreadMemory) -> Self {
        Self {
            rules: PhantomData,
            cpu,
            task,
            params: task.tuning.params,
            hash: task.hash,
            memory,
            evaluator: Evaluator::new(task.weights, task.tuning.cpu),
            endgame_pieces: task.tables.map_or(0, |tables| tables.pieces()),
            bonus: [Color::White, Color::Black]
                .map(|side| task.ending.map_or(Margin(0), |it| it.bonus(side))),
            keys: KeyStack::new(task.query.game),
            pv: PvTable::new(),
            root_depth: Depth::ZERO,
            nodes: 0,
            nodes_flushed: 0,
            next_poll: 0,
            needs_a_move: false,
            stopped: false,
        }
    }

    /// Whether pruning, reductions and extensions are on. Only tests turn them off.
    #[inline(always)]
    pub(super) fn is_selective(&self) -> bool {
        self.task.tuning.selective
    }

    #[inline(always)]
    pub(super) fn count_node(&mut self) {
        self.nodes += 1;
        if self.nodes >= self.next_poll {
            self.poll();
        }
    }

    /// Adds this thread's new nodes to the total of all threads, and gives that total.
    pub(super) fn flush_nodes(&mut self) -> u64 {
        let new_nodes = self.nodes - self.nodes_flushed;
        self.nodes_flushed = self.nodes;
        self.task.nodes.fetch_add(new_nodes, Relaxed) + new_nodes
    }

    #[cold]
    fn poll(&mut self) {
        let total = self.flush_nodes();
        let task = self.task;
        let nodes_left =
            task.query.limits.nodes.map_or(u64::MAX, |limit| limit.saturating_sub(total));
        self.next_poll = self.nodes + nodes_left.clamp(1, POLL_NODES);
        let is_over = nodes_left == 0 || task.finished.load(Relaxed) || task.timer.must_stop();
        let may_stop = !self.needs_a_move || self.nodes > FIRST_ITERATION_NODES;
        self.stopped |= is_over && may_stop;
    }
}
