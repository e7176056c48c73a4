//! The latest evaluations, by key. Transpositions and iterative deepening bring most positions up
//! again soon, and the network is the dearest part of a node.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::eval::Evaluation;
use crate::prefetch::prefetch;
use crate::score::Score;

/// One thread's own, which is small enough to stay in the processor's cache beside the network.
pub(super) type OwnEvalCache = EvalCache<{ 1 << 14 }>;
/// That of all threads. They search much the same tree, so one often needs what another has just
/// worked out.
pub(crate) type SharedEvalCache = EvalCache<{ 1 << 16 }>;

/// As large as a `u64`, so that a thread can read or write a whole one at once.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Slot {
    /// The high half of the key. Its low bits choose the slot.
    check: u32,
    hundredths: i16,
    doubt: u8,
    padding: u8,
}

#[derive(bytemuck::Zeroable)]
pub(crate) struct EvalCache<const SLOTS: usize>([AtomicU64; SLOTS]);

impl<const SLOTS: usize> EvalCache<SLOTS> {
    #[inline(always)]
    pub(super) fn prefetch(&self, key: u64) {
        prefetch(&self.0[key as usize % SLOTS]);
    }

    #[inline(always)]
    pub(super) fn get(&self, key: u64) -> Option<Evaluation> {
        let slot: Slot = bytemuck::cast(self.0[key as usize % SLOTS].load(Relaxed));
        let score = Score::from_hundredths(slot.hundredths.into());
        (slot.check == (key >> 32) as u32).then_some(Evaluation { score, doubt: slot.doubt })
    }

    /// The score must not be decisive, so that it fits.
    #[inline(always)]
    pub(super) fn put(&self, key: u64, Evaluation { score, doubt }: Evaluation) {
        let hundredths = score.hundredths() as i16;
        let slot = Slot { check: (key >> 32) as u32, hundredths, doubt, padding: 0 };
        self.0[key as usize % SLOTS].store(bytemuck::cast(slot), Relaxed);
    }
}
