//! What all the provers of one solution, and the checker, share.

use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Mutex, MutexGuard, PoisonError};

use damka_board::{Game, Move, Position};
use damka_endgame::{Effort, LimitCache, Outcome, RatedMove, Tables, Verdict};
use damka_engine::Network;
use damka_words::Phrase;

use crate::budget::Spend;

/// The provers get what the checker and the cache of move limits leave of the memory.
const CHECKER_ONE_PART_IN: usize = 5;
const CACHE_ONE_PART_IN: usize = 8;
/// Reading the distances of a position's moves takes as long as so many nodes.
const NODES_PER_TABLE_POSITION: u64 = 20;

pub(crate) struct Context<'a> {
    pub(crate) tables: Option<&'a Tables>,
    /// A proof of a draw ends in the tables with this many pieces or fewer.
    pub(crate) table_pieces: u32,
    /// The same for a proof of a win, which needs distances. That is less than the game has, so it
    /// gets there by a capture, which starts the move limits afresh.
    distance_pieces: u32,
    pub(crate) network: &'a Network,
    /// The positions that the game has had twice, which draw it if they come again.
    pub(crate) repeated: Vec<Position>,
    pub(crate) provers_free_bytes: AtomicUsize,
    pub(crate) checkers_free_bytes: AtomicUsize,
    pub(crate) ran_out_of_memory: AtomicBool,
    pub(crate) refused_proofs: Mutex<Vec<Phrase>>,
    limit_cache: Mutex<LimitCache>,
}

impl<'a> Context<'a> {
    pub(crate) fn new(
        game: &Game,
        tables: Option<&'a Tables>,
        network: &'a Network,
        bytes: usize,
    ) -> Self {
        let tables = tables.filter(|tables| tables.variant() == game.variant());
        let fewer_pieces = game.position().piece_count().saturating_sub(1);
        let limit_cache = LimitCache::within(bytes / CACHE_ONE_PART_IN);
        let checkers_bytes = bytes / CHECKER_ONE_PART_IN;
        Self {
            tables,
            table_pieces: tables.map_or(0, Tables::pieces),
            distance_pieces: tables.map_or(0, |it| it.pieces_with_distances().min(fewer_pieces)),
            network,
            repeated: game.repeated_positions(),
            provers_free_bytes: bytes.saturating_sub(checkers_bytes + limit_cache.bytes()).into(),
            checkers_free_bytes: checkers_bytes.into(),
            ran_out_of_memory: false.into(),
            refused_proofs: Mutex::default(),
            limit_cache: limit_cache.into(),
        }
    }

    /// The outcome for the side to move with no draw rules, if the tables know it.
    #[inline(always)]
    pub(crate) fn table_outcome(&self, position: &Position) -> Option<Outcome> {
        self.tables.filter(|_| position.piece_count() <= self.table_pieces)?.outcome(position)
    }

    /// Whether a proof of a win ends in the tables at `position`.
    #[inline(always)]
    pub(crate) fn has_distance_for(&self, position: &Position) -> bool {
        position.piece_count() <= self.distance_pieces
    }

    /// What the tables say of a position under the move limits, if a capture has just made it.
    pub(crate) fn limited_verdict(&self, position: &Position, spend: Spend) -> Option<Verdict> {
        self.with_effort(spend, |tables, effort| tables.verdict_after_capture(position, effort))
    }

    /// `moves` with their results under the move limits, if the tables hold the game's position.
    pub(crate) fn rate(&self, game: &Game, moves: &[Move], spend: Spend) -> Option<Vec<RatedMove>> {
        self.table_outcome(game.position())?;
        spend(NODES_PER_TABLE_POSITION);
        self.with_effort(spend, |tables, effort| tables.rate_moves(game, moves, effort))
    }

    pub(crate) fn with_effort<T>(
        &self,
        spend: Spend,
        ask: impl FnOnce(&Tables, &mut Effort) -> Option<T>,
    ) -> Option<T> {
        let give_up = &|| !spend(NODES_PER_TABLE_POSITION);
        ask(self.tables?, &mut Effort { moves: 1, cache: &mut lock(&self.limit_cache), give_up })
    }
}

pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
