//! What one thread keeps from one search to the next.

use super::correction::Corrections;
use super::eval_cache::EvalCache;
use super::history::History;

#[derive(Clone, Copy, bytemuck::Zeroable)]
pub(crate) struct ThreadMemory {
    pub(super) history: History,
    /// Without ambition and with it, since its bonus is no error of the evaluation.
    pub(super) corrections: [Corrections; 2],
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
