use std::sync::Arc;

use damka_board::raw::CpuLevel;
use damka_board::{Game, Variant};
use damka_endgame::Tables;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::clock::Timer;
use crate::eval::network::Network;
use crate::params::Params;
use crate::search::{self, History, Shared};
use crate::skill::Handicap;
use crate::{Limits, MAX_SKILL, Report, Signals, endings, table};

/// The most threads that an engine takes.
pub const MAX_THREADS: usize = 256;
/// The largest transposition table, in megabytes.
pub const MAX_HASH_MB: usize = 65_536;

/// Why a setting was refused. The engine keeps the one it had.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A number of threads out of range, or more than the system gives.
    #[error("cannot use {0} threads; the range is 1 to {MAX_THREADS}")]
    Threads(usize),
    /// A hash size out of range, or more than the system gives.
    #[error("cannot use {0} MB of hash; the range is 1 to {MAX_HASH_MB}, within the free memory")]
    Hash(usize),
}

/// A searcher with its threads and what it remembers from one move to the next.
pub struct Engine {
    memory: table::Memory,
    /// One for the calling thread, then one for each helper.
    histories: Vec<Box<History>>,
    helpers: Option<ThreadPool>,
    /// The variant and the skill that the memory was filled under. `None` while it is clear.
    remembered: Option<(Variant, u8)>,
    tables: Option<Arc<Tables>>,
    lines: usize,
    skill: u8,
    seed: u64,
    /// Settings for training and tests. Not part of the stable interface.
    #[doc(hidden)]
    pub tuning: Tuning,
}

/// What training and tests may replace.
#[doc(hidden)]
#[derive(Clone)]
pub struct Tuning {
    pub params: Params,
    pub network: Option<Arc<Network>>,
    pub cpu: CpuLevel,
    /// Off, the search gives exactly the minimax score of its depth.
    pub selective: bool,
}

impl Engine {
    /// An engine with this many threads and megabytes of transposition table.
    pub fn new(threads: usize, hash_mb: usize) -> Result<Self, Error> {
        let tuning = Tuning {
            params: Params::default(),
            network: None,
            cpu: CpuLevel::best(),
            selective: true,
        };
        let mut engine = Self {
            memory: allocate(hash_mb)?,
            histories: Vec::new(),
            helpers: None,
            remembered: None,
            tables: None,
            lines: 1,
            skill: MAX_SKILL,
            seed: 0,
            tuning,
        };
        engine.set_threads(threads)?;
        Ok(engine)
    }

    /// Changes the number of threads. With one, a search by depth or nodes is exactly repeatable.
    pub fn set_threads(&mut self, threads: usize) -> Result<(), Error> {
        self.helpers = match threads {
            1 => None,
            2..=MAX_THREADS => {
                let pool =
                    ThreadPoolBuilder::new().num_threads(threads - 1).stack_size(8 << 20).build();
                Some(pool.map_err(|_| Error::Threads(threads))?)
            }
            _ => return Err(Error::Threads(threads)),
        };
        self.histories.resize_with(threads, bytemuck::zeroed_box);
        Ok(())
    }

    /// Replaces the transposition table with an empty one of this size.
    pub fn set_hash(&mut self, megabytes: usize) -> Result<(), Error> {
        self.memory = allocate(megabytes)?;
        Ok(())
    }

    /// Sets the endgame tables, which serve games of their own variant.
    pub fn set_tables(&mut self, tables: Option<Arc<Tables>>) {
        self.tables = tables;
        self.new_game();
    }

    /// Sets how many of the best moves get a line of their own.
    pub fn set_lines(&mut self, lines: usize) {
        self.lines = lines.max(1);
    }

    /// Sets the level, from 1 to [`MAX_SKILL`]. `seed` decides which positions a weak level misjudges.
    pub fn set_skill(&mut self, skill: u8, seed: u64) {
        (self.skill, self.seed) = (skill.clamp(1, MAX_SKILL), seed);
    }

    /// Forgets all earlier searches.
    pub fn new_game(&mut self) {
        if self.remembered.take().is_some() {
            self.memory.clear();
            self.histories.iter_mut().for_each(|history| bytemuck::write_zeroes(&mut **history));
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
        let timer =
            Timer::start(limits, game.position().piece_count(), &self.tuning.params, signals);
        if self.remembered != Some((game.variant(), self.skill)) {
            self.new_game();
            self.remembered = Some((game.variant(), self.skill));
        }
        let handicap = Handicap::for_skill(self.skill, self.seed);
        let tables = self
            .tables
            .as_deref()
            .filter(|it| it.variant() == game.variant() && handicap.is_none());
        if let Some(report) =
            tables.and_then(|it| endings::report(it, game, limits, self.lines, &timer))
        {
            progress(&report);
            return report;
        }
        let shared = Shared {
            game,
            limits,
            timer,
            table: self.memory.next_search(),
            tables,
            handicap,
            tuning: &self.tuning,
            lines: self.lines,
            nodes: 0.into(),
            finished: false.into(),
        };
        let (own, others) = self.histories.split_at_mut(1);
        let mut lead = || search::run(&shared, &mut own[0], Some(progress));
        let report = match &self.helpers {
            None => lead(),
            Some(pool) => pool.in_place_scope(|scope| {
                for history in others {
                    scope.spawn(|_| drop(search::run(&shared, history, None)));
                }
                lead()
            }),
        };
        Report { elapsed: shared.timer.elapsed(), nodes: shared.nodes.into_inner(), ..report }
    }
}

fn allocate(megabytes: usize) -> Result<table::Memory, Error> {
    let possible = (1..=MAX_HASH_MB).contains(&megabytes) && fits_in_memory(megabytes);
    possible.then(|| table::Memory::new(megabytes)).flatten().ok_or(Error::Hash(megabytes))
}

/// Linux grants more memory than it has, and kills the process that uses it.
fn fits_in_memory(megabytes: usize) -> bool {
    let free_megabytes = || {
        let info = std::fs::read_to_string("/proc/meminfo").ok()?;
        let kilobytes = info.split_once("MemAvailable:")?.1.split_whitespace().next()?;
        Some(kilobytes.parse::<usize>().ok()? >> 10)
    };
    free_megabytes().is_none_or(|free| megabytes <= free)
}
