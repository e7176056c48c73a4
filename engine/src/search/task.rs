//! What all threads of one search share.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use damka_endgame::Tables;

use super::thread_result::ThreadResult;
use crate::eval::weights::Weights;
use crate::hash::SharedHash;
use crate::known_ending::KnownEnding;
use crate::params::Tuning;
use crate::query::Query;
use crate::skill::Handicap;
use crate::timer::Timer;

pub(crate) struct Task<'a> {
    pub(crate) query: Query<'a>,
    pub(crate) timer: Timer<'a>,
    pub(crate) hash: SharedHash<'a>,
    pub(crate) weights: &'a Weights,
    pub(crate) tables: Option<&'a Tables>,
    /// What the tables know of the root, if they hold it.
    pub(crate) ending: Option<KnownEnding<'a>>,
    pub(crate) handicap: Option<Handicap>,
    pub(crate) tuning: &'a Tuning,
    pub(crate) helpers_best: Mutex<Option<ThreadResult>>,
    /// Each thread adds its nodes from time to time.
    pub(crate) nodes: AtomicU64,
    /// The leading thread has its answer, so the helpers can stop.
    pub(crate) finished: AtomicBool,
}

impl Task<'_> {
    pub(super) fn offer(&self, result: ThreadResult) {
        let mut best = self.helpers_best.lock().unwrap_or_else(PoisonError::into_inner);
        if best.as_ref().is_none_or(|known| result.supersedes(known)) {
            *best = Some(result);
        }
    }

    pub(super) fn best_result(&self, leaders: ThreadResult) -> ThreadResult {
        let mut best = self.helpers_best.lock().unwrap_or_else(PoisonError::into_inner);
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
