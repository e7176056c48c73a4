//! A player for each thread of the current rayon pool. Every search starts afresh, so its result
//! does not depend on which thread makes it.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use damka_board::{Game, Move, Variant};
use damka_player::{Analysis, Limits, MAX_SKILL, Options, Player, Request, Signals};

use crate::error::Error;

/// Small, because it is cleared for each search.
const HASH_MB: usize = 32;
/// How deep a move is looked for, to see how hard it is to find.
const DEEPEST_LOOK: u32 = 12;
/// A search of twice the effort gets about this many plies deeper.
const PLIES_PER_DOUBLING: u32 = 1;

pub(crate) struct Searchers {
    /// They share their endgame tables.
    players: Vec<Mutex<Player>>,
    /// These have no tables, as a person has none.
    learners: Vec<Mutex<Player>>,
    /// A stop through these ends each search with [`Error::Interrupted`].
    signals: Arc<Signals>,
}

impl Searchers {
    /// Each player has one thread and full strength, whatever `options` say.
    pub(crate) fn new(options: Options, signals: Arc<Signals>) -> Result<Self, Error> {
        let options = options.with_threads(1).with_skill(MAX_SKILL).with_lines(1);
        let for_each_thread = |options: Options| -> Result<Vec<_>, Error> {
            let threads = 0..rayon::current_num_threads();
            threads.map(|_| Ok(Mutex::new(Player::new(options.clone())?))).collect()
        };
        Ok(Self {
            players: for_each_thread(options.clone().with_hash_mb(HASH_MB))?,
            learners: for_each_thread(options.with_hash_mb(1).with_tables(None))?,
            signals,
        })
    }

    /// Even a player that gets no work must switch, or it would warn of another variant's tables.
    pub(crate) fn switch_to(&self, variant: Variant) -> Result<(), Error> {
        for player in &self.players {
            let mut player = lock(player);
            let options = player.options().clone().with_variant(variant);
            player.set_options(options)?;
        }
        Ok(())
    }

    /// The endgame tables that have turned out to be unusable.
    pub(crate) fn take_warnings(&self) -> Vec<damka_words::Phrase> {
        self.players.iter().flat_map(|player| lock(player).take_warnings()).collect()
    }

    /// It goes on where a draw rule has ended the game, since the players may have.
    pub(crate) fn search(
        &self,
        game: &Game,
        request: impl Into<Request>,
    ) -> Result<Analysis, Error> {
        self.search_by(&self.players, game, request.into(), |_| {})
    }

    /// [`Searchers::search`] for the best move but `left_out`. `None` if there is no other.
    pub(crate) fn search_without(
        &self,
        game: &Game,
        left_out: Move,
        limits: Limits,
    ) -> Result<Option<Analysis>, Error> {
        let mut others = game.legal_moves();
        others.retain(|&mv| mv != left_out);
        if others.is_empty() {
            return Ok(None);
        }
        self.search(game, Request::new(limits).only(others)).map(Some)
    }

    /// The depth from which a search without tables keeps to `wanted`. It is one past
    /// [`DEEPEST_LOOK`] if it never does.
    pub(crate) fn depth_to_find(&self, game: &Game, wanted: Move) -> Result<u32, Error> {
        let mut depth = 1;
        self.search_by(&self.learners, game, Limits::depth(DEEPEST_LOOK).into(), |so_far| {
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
    ) -> Result<Analysis, Error> {
        let thread = rayon::current_thread_index().unwrap_or(0);
        let mut player = lock(&players[thread % players.len()]);
        player.new_game();
        let analysis =
            player.analyze_with(game, request.even_if_drawn(), &self.signals, progress)?;
        if self.signals.is_stopped() { Err(Error::Interrupted) } else { Ok(analysis) }
    }
}

fn lock(player: &Mutex<Player>) -> MutexGuard<'_, Player> {
    player.lock().unwrap_or_else(PoisonError::into_inner)
}

/// `limits` for about `factor` times the effort, which is a power of two.
pub(crate) fn deepened(mut limits: Limits, factor: u32) -> Limits {
    limits.nodes = limits.nodes.map(|nodes| nodes.saturating_mul(factor.into()));
    limits.move_time = limits.move_time.map(|time| time.saturating_mul(factor));
    limits.depth = limits.depth.map(|depth| depth + PLIES_PER_DOUBLING * factor.ilog2());
    limits
}

/// `game` after its first `plies` moves, which count toward repetitions and move limits.
pub(crate) fn game_after(game: &Game, plies: usize) -> Game {
    let mut game = game.clone();
    while game.moves().len() > plies {
        game.undo();
    }
    game
}
