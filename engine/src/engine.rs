//! The engine: what lasts from one search to the next, and the start of each search.

use std::sync::Arc;

use damka_board::{Game, Position, Variant};
use damka_endgame::{LimitCache, Tables};
use damka_words::Result;

use crate::hash::TranspositionTable;
use crate::helpers::Helpers;
use crate::known_ending::KnownEnding;
use crate::limits::Limits;
use crate::network::Network;
use crate::params::Tuning;
use crate::query::{Query, Report};
use crate::search::{Task, ThreadMemory, searcher};
use crate::seen_win::{SeenWin, seen_win};
use crate::signals::Signals;
use crate::skill::Handicap;
use crate::timer::Timer;
use crate::{near_limit, root_probe};

/// A searcher with its threads and what it remembers from one move to the next.
pub struct Engine {
    pub(crate) hash: TranspositionTable,
    /// One for the calling thread, then one for each helper.
    memories: Vec<Box<ThreadMemory>>,
    helpers: Helpers,
    /// The variant and handicap under which the hash and the memories were filled, or `None` while
    /// they are empty. Their scores mean nothing under others.
    filled_under: Option<(Variant, Option<Handicap>)>,
    network: Option<Network>,
    tables: Option<Arc<Tables>>,
    /// Which of the tables' wins the move limits have been found to spoil.
    limit_cache: LimitCache,
    handicap: Option<Handicap>,
    /// Settings for training and tests.
    pub tuning: Tuning,
}

impl Engine {
    /// An engine with a transposition table of `hash_mb` megabytes. `threads` counts the calling
    /// thread too. With one, a search by depth or nodes is exactly repeatable.
    pub fn new(threads: usize, hash_mb: usize) -> Result<Self> {
        Ok(Self {
            hash: TranspositionTable::new(hash_mb)?,
            helpers: Helpers::start(threads)?,
            memories: (0..threads).map(|_| bytemuck::zeroed_box()).collect(),
            filled_under: None,
            network: None,
            tables: None,
            limit_cache: LimitCache::default(),
            handicap: None,
            tuning: Tuning::default(),
        })
    }

    /// Changes the threads and the hash size: both, or after an error neither. The transposition
    /// table is emptied only if its size changes.
    pub fn resize(&mut self, threads: usize, hash_mb: usize) -> Result<()> {
        let has_other_threads = threads != self.memories.len();
        let new_helpers = has_other_threads.then(|| Helpers::start(threads)).transpose()?;
        self.hash.resize(hash_mb)?;
        if let Some(helpers) = new_helpers {
            self.helpers = helpers;
            self.memories.resize_with(threads, bytemuck::zeroed_box);
        }
        Ok(())
    }

    /// The endgame tables that it was given.
    pub fn tables(&self) -> Option<&Arc<Tables>> {
        self.tables.as_ref()
    }

    /// Uses these endgame tables in games of their own variant. A change makes the engine forget
    /// its earlier searches, or tables that were turned off would live on in their scores.
    pub fn set_tables(&mut self, tables: Option<Arc<Tables>>) {
        if tables.as_ref().map(Arc::as_ptr) != self.tables().map(Arc::as_ptr) {
            self.tables = tables;
            self.new_game();
        }
    }

    /// Evaluates with `network` in every variant, or with the built-in networks for `None`. A
    /// change makes the engine forget its earlier searches, whose scores no longer hold.
    pub fn set_network(&mut self, network: Option<Network>) {
        if network != self.network {
            self.network = network;
            self.new_game();
        }
    }

    /// Sets the level, from 0 to [`MAX_SKILL`](crate::MAX_SKILL). `seed` decides which positions a
    /// weak level misjudges.
    pub fn set_skill(&mut self, skill: u8, seed: u64) {
        self.handicap = Handicap::for_skill(skill, seed);
    }

    /// Forgets all earlier searches.
    pub fn new_game(&mut self) {
        if self.filled_under.take().is_some() {
            self.hash.clear();
            self.limit_cache = LimitCache::default();
            for memory in &mut self.memories {
                bytemuck::write_zeroes(memory.as_mut());
            }
        }
    }

    /// What its searches have left of a win in `position`.
    pub fn seen_win(&self, position: &Position) -> Option<SeenWin> {
        seen_win(self.hash.shared(), self.filled_under?.0, position)
    }

    /// Searches the game's current position until a limit is met.
    pub fn search(&mut self, game: &Game, limits: &Limits) -> Report {
        self.answer(&Query::new(game, *limits, &Signals::default()), &mut |_| {})
    }

    /// Answers from the endgame tables if they know, or else by a search. It calls `progress` after
    /// each iteration.
    pub fn answer(&mut self, query: &Query, progress: &mut dyn FnMut(&Report)) -> Report {
        let timer = Timer::start(query, &self.tuning.params);
        let conditions = Some((query.game.variant(), self.handicap));
        if self.filled_under != conditions {
            self.new_game();
            self.filled_under = conditions;
        }
        if let Some(report) = self.probe_root(query, &timer) {
            progress(&report);
            return report;
        }
        let Some(plies_to_draw) = near_limit::plies_to_draw(query) else {
            return self.search_tree(query, timer, progress);
        };
        let main_limits = query.limits.share(near_limit::MAIN_SHARE);
        let mut report =
            self.search_anew(&Query { limits: main_limits, ..query.clone() }, progress);
        let mut silent_search = |query: &Query| self.search_anew(query, &mut |_| {});
        near_limit::break_tie(&mut report, query, plies_to_draw, &mut silent_search);
        Report { elapsed: timer.elapsed(), ..report }
    }

    pub(crate) fn probe_root(&mut self, query: &Query, timer: &Timer) -> Option<Report> {
        let tables = self.usable_tables(query.game)?;
        root_probe::probe(&tables, &mut self.limit_cache, query, timer)
    }

    /// Weak levels play without the tables.
    fn usable_tables(&self, game: &Game) -> Option<Arc<Tables>> {
        let is_weak = self.handicap.is_some();
        self.tables.clone().filter(|tables| tables.variant() == game.variant() && !is_weak)
    }

    /// A search whose time starts now.
    pub(crate) fn search_anew(
        &mut self,
        query: &Query,
        progress: &mut dyn FnMut(&Report),
    ) -> Report {
        self.search_tree(query, Timer::start(query, &self.tuning.params), progress)
    }

    fn search_tree(
        &mut self,
        query: &Query,
        timer: Timer,
        progress: &mut dyn FnMut(&Report),
    ) -> Report {
        let mut query = query.clone();
        let tables = self.usable_tables(query.game);
        let ending = tables.as_deref().and_then(|it| KnownEnding::of(it, query.game.position()));
        if let Some(ending) = ending {
            ending.keep_best_moves(&mut query.moves, query.lines);
        }
        query.lines = query.lines.min(query.moves.len());
        let corrected = |report| match ending {
            Some(ending) => ending.correct(report),
            None => report,
        };
        let built_in = || Network::built_in(query.game.variant());
        let task = Task {
            weights: self.network.as_ref().unwrap_or_else(built_in).weights(),
            query,
            timer,
            hash: self.hash.begin_search(),
            tables: tables.as_deref(),
            ending,
            handicap: self.handicap,
            tuning: &self.tuning,
            helpers_best: None.into(),
            nodes: 0.into(),
            finished: false.into(),
        };
        let (own_memory, other_memories) = self.memories.split_at_mut(1);
        let jobs = other_memories.iter_mut().map(|memory| || searcher(&task, memory).help());
        let progress = &mut |report: &Report| progress(&corrected(report.clone()));
        let report = self.helpers.run(jobs, || searcher(&task, &mut own_memory[0]).lead(progress));
        // The helpers have added their last nodes only now.
        let nodes = task.nodes.into_inner();
        corrected(Report { nodes, elapsed: task.timer.elapsed(), ..report })
    }
}
