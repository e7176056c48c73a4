//! What all threads of one search share.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use damka_board::{Game, Move};
use damka_endgame::Tables;

use super::eval_cache::SharedEvalCache;
use super::proposal::Proposal;
use crate::ambition::Ambition;
use crate::eval::weights::Weights;
use crate::hash::SharedHash;
use crate::known_ending::KnownEnding;
use crate::limits::Limits;
use crate::params::Tuning;
use crate::skill::Handicap;
use crate::timer::Timer;

pub(crate) struct Task<'a> {
    pub(crate) game: &'a Game,
    /// The moves to choose among.
    pub(crate) moves: &'a [Move],
    /// How many of them get an exact score and a line of their own (MultiPV).
    pub(crate) lines: usize,
    pub(crate) limits: &'a Limits,
    pub(crate) timer: Timer<'a>,
    /// The transposition table.
    pub(crate) hash: SharedHash<'a>,
    pub(crate) eval_cache: Option<&'a SharedEvalCache>,
    pub(crate) weights: &'a Weights,
    /// The endgame tables.
    pub(crate) tables: Option<&'a Tables>,
    /// What they know of the root, if they hold it.
    pub(crate) ending: Option<KnownEnding<'a>>,
    pub(crate) handicap: Option<Handicap>,
    /// The side that plays for a win, if any.
    pub(crate) ambition: Option<Ambition>,
    pub(crate) tuning: &'a Tuning,
    /// The best that the helper threads have found.
    pub(crate) best_help: Mutex<Option<Proposal>>,
    /// Each thread adds its nodes from time to time.
    pub(crate) nodes: AtomicU64,
    /// The leading thread has its answer, so the helpers can stop.
    pub(crate) finished: AtomicBool,
}

impl Task<'_> {
    pub(crate) fn total_nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    /// Keeps a helper's proposal if it is the best of theirs so far.
    pub(super) fn offer_help(&self, proposal: Proposal) {
        let mut best = self.best_help.lock().unwrap_or_else(PoisonError::into_inner);
        if best.as_ref().is_none_or(|known| proposal.supersedes(known)) {
            *best = Some(proposal);
        }
    }

    /// The leading thread's proposal, unless a helper's supersedes it.
    pub(super) fn best_proposal(&self, leaders: Proposal) -> Proposal {
        let mut best = self.best_help.lock().unwrap_or_else(PoisonError::into_inner);
        best.take_if(|helpers| helpers.supersedes(&leaders)).unwrap_or(leaders)
    }

    pub(super) fn finish_on_drop(&self) -> FinishGuard<'_> {
        FinishGuard(&self.finished)
    }
}

/// Stops the helpers when it is dropped. A panic in the caller's `progress` would otherwise wait
/// for them without end.
pub(super) struct FinishGuard<'a>(&'a AtomicBool);

impl Drop for FinishGuard<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}
