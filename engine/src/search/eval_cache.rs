//! The latest evaluations, by key. Transpositions and iterative deepening bring most positions up
//! again soon, and the network is the dearest part of a node.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::eval::Judgement;
use crate::prefetch::prefetch;
use crate::score::Score;

/// Few enough to stay in the processor's cache beside the network.
const OWN_SLOTS: usize = 1 << 14;
const SHARED_SLOTS: usize = 1 << 16;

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

impl Slot {
    /// The score must not be decisive, so that it fits.
    #[inline(always)]
    fn new(key: u64, Judgement { score, doubt }: Judgement) -> Self {
        Self { check: check_of(key), hundredths: score.hundredths() as i16, doubt, padding: 0 }
    }

    #[inline(always)]
    fn judgement_of(self, key: u64) -> Option<Judgement> {
        let score = Score::from_hundredths(self.hundredths.into());
        (self.check == check_of(key)).then_some(Judgement { score, doubt: self.doubt })
    }
}

#[inline(always)]
fn check_of(key: u64) -> u32 {
    (key >> u32::BITS) as u32
}

/// One thread's own evaluations.
#[derive(Clone, Copy, bytemuck::Zeroable)]
pub(super) struct EvalCache([Slot; OWN_SLOTS]);

impl EvalCache {
    #[inline(always)]
    pub(super) fn get(&self, key: u64) -> Option<Judgement> {
        self.0[key as usize % OWN_SLOTS].judgement_of(key)
    }

    #[inline(always)]
    pub(super) fn put(&mut self, key: u64, judgement: Judgement) {
        self.0[key as usize % OWN_SLOTS] = Slot::new(key, judgement);
    }
}

/// The evaluations of all threads. They search much the same tree, so one often needs what another
/// has just worked out.
pub(crate) struct SharedEvalCache(Box<[AtomicU64]>);

impl SharedEvalCache {
    /// A lone thread has nobody to share with, and gets none.
    pub(crate) fn for_threads(threads: usize) -> Option<Self> {
        (threads > 1).then(|| Self((0..SHARED_SLOTS).map(|_| AtomicU64::new(0)).collect()))
    }

    pub(crate) fn clear(&mut self) {
        self.0.fill_with(AtomicU64::default);
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, key: u64) {
        prefetch(self.slot(key));
    }

    #[inline(always)]
    pub(super) fn get(&self, key: u64) -> Option<Judgement> {
        bytemuck::cast::<u64, Slot>(self.slot(key).load(Relaxed)).judgement_of(key)
    }

    #[inline(always)]
    pub(super) fn put(&self, key: u64, judgement: Judgement) {
        self.slot(key).store(bytemuck::cast(Slot::new(key, judgement)), Relaxed);
    }

    #[inline(always)]
    fn slot(&self, key: u64) -> &AtomicU64 {
        &self.0[key as usize % SHARED_SLOTS]
    }
}
