//! What an engine said last, which often explains its failure.

use std::collections::VecDeque;
use std::sync::Arc;

use damka_words::{Phrase, phrase};
use parking_lot::Mutex;

/// The very last line is seldom the cause: a panic ends with a hint about backtraces.
const KEPT_LINES: usize = 8;
const KEPT_CHARS: usize = 300;

/// The latest lines of an engine's standard error, and its Hub `error` messages. Clones share them.
#[derive(Clone, Default)]
pub(crate) struct LastWords(Arc<Mutex<VecDeque<String>>>);

impl LastWords {
    pub(crate) fn add(&self, line: &str) {
        let words: String = line.trim().chars().take(KEPT_CHARS).collect();
        if words.is_empty() {
            return;
        }
        let mut lines = self.0.lock();
        if lines.len() == KEPT_LINES {
            lines.pop_front();
        }
        lines.push_back(words);
    }

    /// The `cause` of a failure and then the words, all on one line.
    pub(crate) fn after(&self, cause: Phrase) -> Phrase {
        let words = self.0.lock().make_contiguous().join(" | ");
        if words.is_empty() { cause } else { phrase!(AfterSaying, cause, words) }
    }
}
