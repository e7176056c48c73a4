//! The searches behind reviews and puzzles.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use damka_board::{Game, Move, Variant};
use damka_player::{Analysis, Limits, MAX_SKILL, Options, Player, Request, Signals};
use damka_words::{Phrase, Result, ensure};

/// Small, because it is cleared for each search.
const HASH_MB: usize = 32;
/// How deep a move is looked for, to see how hard it is to find.
const DEEPEST_LOOK: u32 = 12;

/// A player for each thread of the current rayon pool. Every search starts afresh, so its result
/// does not depend on which thread makes it.
pub struct Analyst {
    players: Vec<Mutex<Player>>,
    /// These tell how hard a move is for a person, who has no tables.
    players_without_tables: Vec<Mutex<Player>>,
    limits: Limits,
    signals: Arc<Signals>,
}

impl Analyst {
    /// For a review's first search of each position.
    pub const USUAL_NODES: u64 = 200_000;

    /// `limits` are for the first search of each position, and `options` give the network and the
    /// tables. A stop through `signals` ends its work with the error `Interrupted`.
    pub fn new(limits: Limits, options: Options, signals: Arc<Signals>) -> Result<Self> {
        let options = options.with_threads(1).with_skill(MAX_SKILL).with_lines(1);
        let for_each_thread = |options: Options| -> Result<Vec<_>> {
            let threads = 0..rayon::current_num_threads();
            threads.map(|_| Player::new(options.clone()).map(Mutex::new)).collect()
        };
        Ok(Self {
            players: for_each_thread(options.clone().with_hash_mb(HASH_MB))?,
            players_without_tables: for_each_thread(options.with_hash_mb(1).with_tables(None))?,
            limits,
            signals,
        })
    }

    /// The endgame tables that have turned out to be unusable since the last call.
    pub fn take_warnings(&self) -> Vec<Phrase> {
        self.players.iter().flat_map(|player| lock(player).take_warnings()).collect()
    }

    /// Even a player that gets no work must switch, or it would warn of another variant's tables.
    pub(crate) fn switch_to(&self, variant: Variant) -> Result<()> {
        for player in &self.players {
            let mut player = lock(player);
            let options = player.options().clone().with_variant(variant);
            player.set_options(options)?;
        }
        Ok(())
    }

    /// Those for about `effort` times the first search, which is a power of two.
    pub(crate) fn limits(&self, effort: u32) -> Limits {
        let mut limits = self.limits;
        limits.nodes = limits.nodes.map(|nodes| nodes.saturating_mul(effort.into()));
        limits.move_time = limits.move_time.map(|time| time.saturating_mul(effort));
        // Twice the effort gets about one ply deeper.
        limits.depth = limits.depth.map(|depth| depth + effort.ilog2());
        limits
    }

    /// It goes on where a draw rule has ended the game, since the players may have.
    pub(crate) fn search(&self, game: &Game, request: impl Into<Request>) -> Result<Analysis> {
        self.search_by(&self.players, game, request.into(), |_| {})
    }

    /// [`Analyst::search`] for the best move but `left_out`. `None` if there is no other.
    pub(crate) fn search_without(
        &self,
        game: &Game,
        left_out: Move,
        limits: Limits,
    ) -> Result<Option<Analysis>> {
        let mut others = game.legal_moves();
        others.retain(|&mv| mv != left_out);
        if others.is_empty() {
            return Ok(None);
        }
        self.search(game, Request::new(limits).only(others)).map(Some)
    }

    /// The depth from which a search without tables keeps to `wanted`. It is one past
    /// [`DEEPEST_LOOK`] if it never does.
    pub(crate) fn depth_to_find(&self, game: &Game, wanted: Move) -> Result<u32> {
        let mut depth = 1;
        let request = Limits::depth(DEEPEST_LOOK).into();
        self.search_by(&self.players_without_tables, game, request, |so_far| {
            if so_far.best() != Some(wanted) {
                depth = so_far.depth + 1;
            }
        })?;
        Ok(depth)
    }

    fn search_by(
        &self,
        players: &[Mutex<Player>],
        game: &Game,
        request: Request,
        progress: impl FnMut(&Analysis),
    ) -> Result<Analysis> {
        let thread = rayon::current_thread_index().unwrap_or(0);
        let mut player = lock(&players[thread % players.len()]);
        player.new_game();
        let analysis = player.analyze_with(game, request.even_if_drawn(), &self.signals, progress);
        ensure!(!self.signals.is_stopped(), Interrupted);
        analysis
    }
}

fn lock(player: &Mutex<Player>) -> MutexGuard<'_, Player> {
    player.lock().unwrap_or_else(PoisonError::into_inner)
}
