//! What one thread keeps from one search to the next.

use super::correction::Corrections;
use super::eval_cache::EvalCache;
use super::history::History;

#[derive(Clone, Copy, bytemuck::Zeroable)]
pub(crate) struct ThreadMemory {
    pub(super) history: History,
    /// For searches with no ambition, with White's and with Black's. Each learns errors that
    /// include its own bonus.
    pub(super) corrections: [Corrections; 3],
    pub(super) eval_cache: EvalCache,
}

impl ThreadMemory {
    pub(crate) fn empty() -> Box<Self> {
        bytemuck::zeroed_box()
    }

    pub(crate) fn clear(&mut self) {
        bytemuck::write_zeroes(self);
    }
}
