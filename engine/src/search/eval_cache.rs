//! The latest evaluations, by key. Transpositions and iterative deepening bring most positions up
//! again soon, and the network is the dearest part of a node.

use crate::eval::Judgement;
use crate::score::Score;

/// Few enough to stay in the processor's cache beside the network.
const SLOTS: usize = 1 << 14;

#[derive(Clone, Copy, bytemuck::Zeroable)]
struct Slot {
    /// The high half of the key. Its low bits choose the slot.
    check: u32,
    hundredths: i16,
    doubt: u8,
}

#[derive(Clone, Copy, bytemuck::Zeroable)]
pub(super) struct EvalCache([Slot; SLOTS]);

impl EvalCache {
    #[inline(always)]
    pub(super) fn get(&self, key: u64) -> Option<Judgement> {
        let slot = self.0[key as usize % SLOTS];
        let score = Score::from_hundredths(slot.hundredths.into());
        (slot.check == check_of(key)).then_some(Judgement { score, doubt: slot.doubt })
    }

    /// The score must not be decisive, so that it fits.
    #[inline(always)]
    pub(super) fn put(&mut self, key: u64, Judgement { score, doubt }: Judgement) {
        let hundredths = score.hundredths() as i16;
        self.0[key as usize % SLOTS] = Slot { check: check_of(key), hundredths, doubt };
    }
}

#[inline(always)]
fn check_of(key: u64) -> u32 {
    (key >> u32::BITS) as u32
}
