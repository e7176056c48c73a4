//! One thread's search. Threads share nothing but the transposition table (Lazy SMP).

mod node;
mod ordering;
mod quiescence;
mod root;
mod tree;

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use damka_board::raw::{Cpu, CpuLevel, Portable, Rules};
use damka_board::{Game, Move, with_rules};
use damka_endgame::Tables;

use crate::clock::Timer;
use crate::engine::Tuning;
use crate::eval::Evaluator;
use crate::eval::network::Network;
use crate::params::Params;
use crate::skill::Handicap;
use crate::table::Table;
use crate::{Limits, Report};
pub(crate) use ordering::History;

const MAX_PLY: usize = 128;
/// Nodes between looks at the clock and the signals.
const POLL_NODES: u64 = 1024;

/// With many kings even one ply can take long, so past this it too may be cut short.
const FIRST_ITERATION_NODES: u64 = 20_000;

/// What all threads of one search see.
pub(crate) struct Shared<'a> {
    pub(crate) game: &'a Game,
    pub(crate) limits: &'a Limits,
    pub(crate) timer: Timer<'a>,
    pub(crate) table: Table<'a>,
    pub(crate) tables: Option<&'a Tables>,
    pub(crate) handicap: Option<Handicap>,
    pub(crate) tuning: &'a Tuning,
    pub(crate) lines: usize,
    pub(crate) nodes: AtomicU64,
    pub(crate) finished: AtomicBool,
}

struct Searcher<'a, R, C> {
    rules: std::marker::PhantomData<R>,
    cpu: C,
    shared: &'a Shared<'a>,
    params: Params,
    table: Table<'a>,
    history: &'a mut History,
    evaluator: Evaluator<'a>,
    /// The endgame tables are asked about positions with this many pieces or fewer.
    table_pieces: u32,
    /// The keys of the positions before the root, and then of the line being searched.
    keys: Vec<u64>,
    root_key_place: usize,
    /// The best line from each ply.
    lines: Vec<Vec<Move>>,
    nodes: u64,
    nodes_shared: u64,
    next_poll: u64,
    /// False until the first iteration has rated every move.
    may_stop: bool,
    stopped: bool,
}

/// Searches on this thread. The thread with `progress` leads: when it ends, the others do.
pub(crate) fn run(
    shared: &Shared,
    history: &mut History,
    progress: Option<&mut dyn FnMut(&Report)>,
) -> Report {
    with_rules!(shared.game.variant(), R => match shared.tuning.cpu {
        CpuLevel::Portable(_) => Searcher::<R, _>::new(Portable, shared, history).deepen(progress),
        #[cfg(target_arch = "x86_64")]
        CpuLevel::Avx2(cpu) => Searcher::<R, _>::new(cpu, shared, history).deepen(progress),
        // Only the evaluation gains from AVX-512, and it chooses for itself.
        #[cfg(target_arch = "x86_64")]
        CpuLevel::Avx512(cpu) => Searcher::<R, _>::new(cpu.avx2(), shared, history).deepen(progress),
    })
}

impl<'a, R: Rules, C: Cpu> Searcher<'a, R, C> {
    fn new(cpu: C, shared: &'a Shared<'a>, history: &'a mut History) -> Self {
        let network =
            shared.tuning.network.as_deref().unwrap_or_else(|| Network::built_in(R::VARIANT));
        // Before the root, only a position that has come twice is drawn by coming again.
        let earlier = shared.game.repeatable();
        let twice = |position| earlier.iter().filter(|other| *other == position).count() > 1;
        let mut keys: Vec<u64> =
            earlier.iter().map(|it| if twice(it) { it.key() } else { 0 }).collect();
        keys.resize(earlier.len() + MAX_PLY + 1, 0);
        // If the tables hold the root's size but could not play it, their wins show no way forward.
        let fewer = shared.game.position().piece_count() - 1;
        Self {
            rules: std::marker::PhantomData,
            cpu,
            shared,
            params: shared.tuning.params,
            table: shared.table,
            history,
            evaluator: Evaluator::new(network, shared.tuning.cpu),
            table_pieces: shared.tables.map_or(0, |tables| tables.pieces().min(fewer)),
            keys,
            root_key_place: earlier.len(),
            lines: vec![Vec::new(); MAX_PLY + 2],
            nodes: 0,
            nodes_shared: 0,
            next_poll: 0,
            may_stop: false,
            stopped: false,
        }
    }

    #[inline(always)]
    fn count_node(&mut self) {
        self.nodes += 1;
        if self.nodes >= self.next_poll {
            self.poll();
        }
    }

    /// Adds this thread's new nodes to the total, and gives the total.
    fn share_nodes(&mut self) -> u64 {
        let new = self.nodes - std::mem::replace(&mut self.nodes_shared, self.nodes);
        self.shared.nodes.fetch_add(new, Relaxed) + new
    }

    #[cold]
    fn poll(&mut self) {
        let total = self.share_nodes();
        let left = self.shared.limits.nodes.map_or(u64::MAX, |limit| limit.saturating_sub(total));
        self.next_poll = self.nodes + left.clamp(1, POLL_NODES);
        let over = left == 0 || self.shared.finished.load(Relaxed) || self.shared.timer.must_stop();
        self.stopped |= over && (self.may_stop || self.nodes > FIRST_ITERATION_NODES);
    }
}
