//! The engine: what lasts from one search to the next, and the start of each search.

use std::sync::Arc;

use damka_board::{Color, Game, Move, Variant};
use damka_endgame::{LimitCache, Tables};
use damka_words::{Error, ensure, error};

use crate::ambition::Ambition;
use crate::endings;
use crate::hash::TranspositionTable;
use crate::helpers::Helpers;
use crate::known_ending::KnownEnding;
use crate::limits::Limits;
use crate::near_limit;
use crate::network::Network;
use crate::params::Tuning;
use crate::question::Question;
use crate::report::Report;
use crate::resources::{MAX_THREADS, Resources};
use crate::search::{self, SharedEvalCache, Task, ThreadMemory};
use crate::signals::Signals;
use crate::skill::Handicap;
use crate::timer::Timer;
use crate::whole_line;

/// A searcher with its threads and what it remembers from one move to the next.
pub struct Engine {
    resources: Resources,
    hash: TranspositionTable,
    eval_cache: Option<SharedEvalCache>,
    /// One for the calling thread, then one for each helper.
    memories: Vec<Box<ThreadMemory>>,
    helpers: Helpers,
    /// What the hash, cache and memories were filled under. `None` while they are empty.
    remembered: Option<Conditions>,
    network: Option<Network>,
    tables: Option<Arc<Tables>>,
    /// Which of the tables' wins the move limits have been found to spoil.
    limit_cache: LimitCache,
    lines: usize,
    handicap: Option<Handicap>,
    ambitious_side: Option<Color>,
    /// Settings for training and tests. Not part of the stable interface.
    pub tuning: Tuning,
}

/// Scores found under one set of conditions mean nothing under another.
#[derive(PartialEq)]
struct Conditions {
    variant: Variant,
    handicap: Option<Handicap>,
}

impl Engine {
    /// An engine with these threads and this much transposition table.
    pub fn with_resources(resources: Resources) -> Result<Self, Error> {
        let hash = TranspositionTable::new(resources.hash_mb)?;
        let helpers = start_helpers(resources.threads)?;
        Ok(Self {
            resources,
            hash,
            eval_cache: SharedEvalCache::for_threads(resources.threads),
            memories: (0..resources.threads).map(|_| ThreadMemory::empty()).collect(),
            helpers,
            remembered: None,
            network: None,
            tables: None,
            limit_cache: LimitCache::default(),
            lines: 1,
            handicap: None,
            ambitious_side: None,
            tuning: Tuning::default(),
        })
    }

    /// Changes the threads and the hash size: both, or after an error neither. The transposition
    /// table is emptied only if its size changes.
    pub fn set_resources(&mut self, resources: Resources) -> Result<(), Error> {
        let mut new_helpers = None;
        if resources.threads != self.resources.threads {
            new_helpers = Some(start_helpers(resources.threads)?);
        }
        if resources.hash_mb != self.resources.hash_mb {
            self.hash.resize(resources.hash_mb)?;
        }
        if let Some(helpers) = new_helpers {
            self.helpers = helpers;
            self.eval_cache = SharedEvalCache::for_threads(resources.threads);
            self.memories.resize_with(resources.threads, ThreadMemory::empty);
        }
        self.resources = resources;
        Ok(())
    }

    /// Uses these endgame tables from now on, in games of their own variant. What earlier searches
    /// have found stays in the transposition table, until [`Engine::new_game`].
    pub fn set_tables_keeping_hash(&mut self, tables: Option<Arc<Tables>>) {
        self.tables = tables;
    }

    /// Evaluates with `network` in every variant, or with the built-in networks for `None`. A
    /// change of network makes the engine forget its earlier searches, whose scores no longer hold.
    pub fn set_network(&mut self, network: Option<Network>) {
        if network != self.network {
            self.network = network;
            self.new_game();
        }
    }

    /// Sets how many of the best moves get a line of their own.
    pub fn set_lines(&mut self, lines: usize) {
        self.lines = lines.max(1);
    }

    /// Sets the level, from 0 to [`MAX_SKILL`](crate::MAX_SKILL). `seed` decides which positions a weak level
    /// misjudges.
    pub fn set_skill(&mut self, skill: u8, seed: u64) {
        self.handicap = Handicap::for_skill(skill, seed);
    }

    /// Makes the searches favour, for `side`, positions with many pieces. The player's
    /// option `ambitious` does this.
    pub fn set_ambitious_side(&mut self, side: Option<Color>) {
        self.ambitious_side = side;
    }

    /// Forgets all earlier searches.
    pub fn new_game(&mut self) {
        if self.remembered.take().is_some() {
            self.hash.clear();
            if let Some(eval_cache) = &mut self.eval_cache {
                eval_cache.clear();
            }
            self.limit_cache = LimitCache::default();
            for memory in &mut self.memories {
                memory.clear();
            }
        }
    }

    /// Searches the game's current position until a limit is met.
    pub fn search(&mut self, game: &Game, limits: &Limits) -> Report {
        self.search_with(game, limits, &Signals::default(), &mut |_| {})
    }

    /// [`Engine::search`] under `signals`, calling `progress` after each iteration.
    pub fn search_with(
        &mut self,
        game: &Game,
        limits: &Limits,
        signals: &Signals,
        progress: &mut dyn FnMut(&Report),
    ) -> Report {
        self.search_among(game, &game.legal_moves(), limits, signals, progress)
    }

    /// [`Engine::search_with`] for some of the legal moves, each given once. The player checks
    /// them.
    pub fn search_among(
        &mut self,
        game: &Game,
        moves: &[Move],
        limits: &Limits,
        signals: &Signals,
        progress: &mut dyn FnMut(&Report),
    ) -> Report {
        let question = Question { game, moves, lines: self.lines, limits: *limits };
        let Some(ambition) = self.ambition() else {
            return self.answer(question, signals, progress);
        };
        let table_pieces = self.usable_tables(game).map_or(0, |tables| tables.pieces());
        let discounted = |report| ambition.discount(game, table_pieces, report);
        let progress = &mut |report: &Report| progress(&discounted(report.clone()));
        discounted(self.answer(question, signals, progress))
    }

    /// Weak levels have none. Nor has a search for several lines, which must be in order of score.
    fn ambition(&self) -> Option<Ambition> {
        let side = self.ambitious_side.filter(|_| self.handicap.is_none() && self.lines == 1)?;
        Some(Ambition { side, per_ten_pieces: self.tuning.params.ambition })
    }

    /// From the endgame tables if they know, or else by a search.
    fn answer(
        &mut self,
        question: Question,
        signals: &Signals,
        progress: &mut dyn FnMut(&Report),
    ) -> Report {
        let Question { game, moves, limits, .. } = question;
        let pieces = game.position().piece_count();
        let timer = Timer::start(&limits, pieces, &self.tuning.params, signals);
        self.remember_under(Conditions { variant: game.variant(), handicap: self.handicap });

        if let Some(report) = self.look_up(&question, &timer) {
            progress(&report);
            return report;
        }

        let Some(plies_to_draw) = near_limit::plies_to_draw(game).filter(|_| moves.len() > 1)
        else {
            return self.search_tree(&question, timer, progress);
        };
        let mut search = |question: &Question, progress: &mut dyn FnMut(&Report)| {
            let timer = Timer::start(&question.limits, pieces, &self.tuning.params, signals);
            self.search_tree(question, timer, progress)
        };
        let main_limits = limits.share(near_limit::MAIN_SHARE);
        let mut report = search(&Question { limits: main_limits, ..question }, progress);
        if !signals.is_stopped() {
            let mut silently = |question: &Question| search(question, &mut |_| {});
            near_limit::break_tie(&mut report, &question, plies_to_draw, &mut silently);
        }
        Report { elapsed: timer.elapsed(), ..report }
    }

    /// Carries the decisive lines of `report`, from a search of `game` under `limits`, on to the
    /// last move. That takes a few milliseconds more, unless `limits` cannot spare them.
    pub fn extend_lines(
        &mut self,
        game: &Game,
        limits: &Limits,
        signals: &Signals,
        report: &mut Report,
    ) {
        // The tables' own lines are whole, and a search by soft nodes is for training.
        if report.advice.is_some() || limits.soft_nodes.is_some() {
            return;
        }
        let spare = whole_line::spare_time(limits, signals.is_stopped());
        // The stop that has ended the search must not end this too, but a later one does.
        let unstopped = Signals::default();
        let signals = if signals.is_stopped() { &unstopped } else { signals };
        let pieces = game.position().piece_count();
        let start_timer =
            |engine: &Self| Timer::start(&spare, pieces, &engine.tuning.params, signals);
        let overall = start_timer(self);
        let mut best_line = |question: &Question, winner: Color| {
            if overall.must_stop() {
                return None;
            }
            let answer = self
                .look_up(question, &overall)
                .or_else(|| self.recall(question.game, winner))
                .unwrap_or_else(|| self.search_tree(question, start_timer(self), &mut |_| {}));
            report.nodes += answer.nodes;
            answer.lines.into_iter().next()
        };
        for line in &mut report.lines {
            whole_line::extend(line, game, &mut best_line);
        }
        report.elapsed += overall.elapsed();
    }

    fn look_up(&mut self, question: &Question, timer: &Timer) -> Option<Report> {
        let tables = self.usable_tables(question.game)?;
        endings::look_up(&tables, &mut self.limit_cache, question, timer)
    }

    fn recall(&mut self, game: &Game, winner: Color) -> Option<Report> {
        let ambitious_side = self.ambition().map(|it| it.side);
        let line = whole_line::from_hash(self.hash.shared(ambitious_side), game, winner)?;
        Some(Report { nodes: 1, lines: vec![line], ..Report::default() })
    }

    /// Weak levels play without the tables.
    fn usable_tables(&self, game: &Game) -> Option<Arc<Tables>> {
        let is_weak = self.handicap.is_some();
        self.tables.clone().filter(|tables| tables.variant() == game.variant() && !is_weak)
    }

    fn search_tree(
        &mut self,
        question: &Question,
        timer: Timer,
        progress: &mut dyn FnMut(&Report),
    ) -> Report {
        let Question { game, moves, lines, ref limits } = *question;
        let tables = self.usable_tables(game);
        let ending = tables.as_deref().and_then(|it| KnownEnding::of(it, game.position()));
        let moves = &ending.map_or_else(|| moves.to_vec(), |it| it.best_moves(moves, lines));
        let corrected = |report| match ending {
            Some(ending) => ending.correct(report),
            None => report,
        };
        let progress = &mut |report: &Report| progress(&corrected(report.clone()));
        let ambition = self.ambition();
        self.hash.begin_search();
        let network = self.network.as_ref().unwrap_or_else(|| Network::built_in(game.variant()));
        let task = &Task {
            game,
            moves,
            lines: lines.min(moves.len()),
            limits,
            timer,
            hash: self.hash.shared(ambition.map(|it| it.side)),
            eval_cache: self.eval_cache.as_ref(),
            weights: network.weights(),
            tables: tables.as_deref(),
            ending,
            handicap: self.handicap,
            ambition,
            tuning: &self.tuning,
            best_help: None.into(),
            nodes: 0.into(),
            finished: false.into(),
        };
        let (own_memory, other_memories) = self.memories.split_at_mut(1);
        let jobs = other_memories.iter_mut().map(|memory| move || search::help(task, memory));
        let report = self.helpers.run(jobs, || search::lead(task, &mut own_memory[0], progress));
        // The helpers have added their last nodes only now.
        corrected(Report { elapsed: task.timer.elapsed(), nodes: task.total_nodes(), ..report })
    }

    fn remember_under(&mut self, conditions: Conditions) {
        if self.remembered.as_ref() != Some(&conditions) {
            self.new_game();
            self.remembered = Some(conditions);
        }
    }
}

/// `threads` counts the calling thread too.
fn start_helpers(threads: usize) -> Result<Helpers, Error> {
    ensure!((1..=MAX_THREADS).contains(&threads), ThreadsOutOfRange, threads, most = MAX_THREADS);
    Helpers::start(threads - 1).ok_or_else(|| error!(ThreadsRefused, threads))
}
