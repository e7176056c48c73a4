//! Marks the nodes that threads are at work in, so that the others choose different replies, as in
//! ABDADA. A mark that is lost only costs some work.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::graph::Key;

const SLOTS: usize = 1 << 14;

pub(crate) struct Busy(Vec<AtomicU64>);

impl Default for Busy {
    fn default() -> Self {
        Self((0..SLOTS).map(|_| AtomicU64::new(0)).collect())
    }
}

impl Busy {
    #[inline(always)]
    fn slot(&self, key: Key) -> &AtomicU64 {
        &self.0[key.bits as usize % SLOTS]
    }

    #[inline(always)]
    pub(super) fn has(&self, key: Key) -> bool {
        self.slot(key).load(Relaxed) == key.bits
    }

    /// Gives whether the mark is the caller's to remove.
    pub(super) fn mark(&self, key: Key) -> bool {
        self.slot(key).compare_exchange(0, key.bits, Relaxed, Relaxed).is_ok()
    }

    pub(super) fn unmark(&self, key: Key) {
        self.slot(key).store(0, Relaxed);
    }
}
