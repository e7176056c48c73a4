//! What all the provers of one solution share.

use std::sync::{Mutex, PoisonError};

use damka_board::raw::{Rules, can_move};
use damka_board::{Game, Move, Position};
use damka_endgame::{Effort, LimitCache, Outcome, RatedMove, Tables, Verdict};
use damka_engine::Network;

use crate::budget::Spend;
use crate::memory::Allowance;
use crate::refused_proof::RefusedProof;

/// The provers get what the checker and the cache of move limits leave of the memory.
const CHECKER_ONE_PART_IN: usize = 5;
const CACHE_ONE_PART_IN: usize = 8;
/// Reading the distances of a position's moves takes as long as so many nodes.
const NODES_PER_TABLE_POSITION: u64 = 20;

pub(crate) struct Ground<'a> {
    pub(crate) tables: Option<&'a Tables>,
    /// A proof of a draw ends in the tables with this many pieces or fewer.
    pub(crate) table_pieces: u32,
    /// The same for a proof of a win, which needs distances. That is less than the game has, so it
    /// gets there by a capture, which starts the move limits afresh.
    distance_pieces: u32,
    pub(crate) network: &'a Network,
    /// The positions that the game has had twice, which draw it if they come again.
    pub(crate) repeated: Vec<Position>,
    pub(crate) provers_memory: Allowance,
    pub(crate) checkers_memory: Allowance,
    limit_cache: Mutex<LimitCache>,
    refused_proofs: Mutex<Vec<RefusedProof>>,
}

impl<'a> Ground<'a> {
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
            provers_memory: Allowance::new(
                bytes.saturating_sub(checkers_bytes + limit_cache.bytes()),
            ),
            checkers_memory: Allowance::new(checkers_bytes),
            limit_cache: limit_cache.into(),
            refused_proofs: Mutex::default(),
        }
    }

    pub(crate) fn report(&self, refused: RefusedProof) {
        let mut all = self.refused_proofs.lock().unwrap_or_else(PoisonError::into_inner);
        if !all.contains(&refused) {
            all.push(refused);
        }
    }

    pub(crate) fn take_refused_proofs(&self) -> Vec<RefusedProof> {
        std::mem::take(&mut self.refused_proofs.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// The outcome for the side to move with no draw rules, if it has no move or the tables know.
    #[inline(always)]
    pub(crate) fn known_outcome<R: Rules>(&self, position: &Position) -> Option<Outcome> {
        if !can_move::<R>(position) {
            return Some(Outcome::Loss);
        }
        self.tables_for(position)?.outcome(position)
    }

    #[inline(always)]
    pub(crate) fn tables_for(&self, position: &Position) -> Option<&'a Tables> {
        self.tables.filter(|_| position.piece_count() <= self.table_pieces)
    }

    /// Whether a proof of a win ends in the tables at `position`.
    #[inline(always)]
    pub(crate) fn has_distance_for(&self, position: &Position) -> bool {
        position.piece_count() <= self.distance_pieces
    }

    /// What the tables say of a position under the move limits, if a capture has just made it.
    pub(crate) fn verdict_after_capture(
        &self,
        position: &Position,
        spend: Spend,
    ) -> Option<Verdict> {
        self.with_effort(spend, |tables, effort| tables.verdict_after_capture(position, effort))
    }

    /// `moves` with their results under the move limits, if the tables hold the game's position.
    pub(crate) fn rate_by_tables(
        &self,
        game: &Game,
        moves: &[Move],
        spend: Spend,
    ) -> Option<Vec<RatedMove>> {
        self.tables?.outcome(game.position())?;
        spend(NODES_PER_TABLE_POSITION);
        self.with_effort(spend, |tables, effort| tables.rate_moves(game, moves, effort))
    }

    pub(crate) fn with_effort<T>(
        &self,
        spend: Spend,
        ask: impl FnOnce(&Tables, &mut Effort) -> Option<T>,
    ) -> Option<T> {
        let cache = &mut self.limit_cache.lock().unwrap_or_else(PoisonError::into_inner);
        let give_up = &|| !spend(NODES_PER_TABLE_POSITION);
        ask(self.tables?, &mut Effort { moves: 1, cache, give_up })
    }
}
