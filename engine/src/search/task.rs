//! What all threads of one search share.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use damka_board::{Game, Move};
use damka_endgame::Tables;

use super::eval_cache::SharedEvalCache;
use crate::ambition::Ambition;
use crate::eval::weights::Weights;
use crate::hash::SharedHash;
use crate::known_ending::KnownEnding;
use crate::limits::Limits;
use crate::params::Tuning;
use crate::report::Line;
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
    /// The deepest iteration that a helper thread has finished, and its best line.
    pub(crate) deepest_help: Mutex<Option<(u32, Line)>>,
    /// Each thread adds its nodes from time to time.
    pub(crate) nodes: AtomicU64,
    /// The leading thread has its answer, so the helpers can stop.
    pub(crate) finished: AtomicBool,
}

impl Task<'_> {
    pub(crate) fn total_nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    /// Keeps a helper's line, unless another has one that is as deep.
    pub(super) fn offer_help(&self, depth: u32, line: &Line) {
        let mut deepest = self.deepest_help.lock().unwrap_or_else(PoisonError::into_inner);
        if deepest.as_ref().is_none_or(|(known_depth, _)| depth > *known_depth) {
            *deepest = Some((depth, line.clone()));
        }
    }

    /// A helper's depth and line, if it has finished a deeper iteration than `depth`.
    pub(super) fn help_deeper_than(&self, depth: u32) -> Option<(u32, Line)> {
        let mut deepest = self.deepest_help.lock().unwrap_or_else(PoisonError::into_inner);
        deepest.take_if(|(helpers_depth, _)| *helpers_depth > depth)
    }
}
