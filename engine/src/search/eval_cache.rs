//! A thread's latest evaluations, by key. Transpositions and iterative deepening bring most
//! positions up again soon, and the network is the slowest part of a node.

use crate::eval::Evaluation;
use crate::score::Score;

/// Few enough to stay in the processor's cache beside the network.
const SLOTS: usize = 1 << 14;

#[derive(bytemuck::Zeroable)]
struct Slot {
    /// The high half of the key. Its low bits choose the slot.
    check: u32,
    hundredths: i16,
    doubt: u8,
}

#[derive(bytemuck::Zeroable)]
pub(super) struct EvalCache([Slot; SLOTS]);

impl EvalCache {
    /// The evaluation of the position with this key. `evaluate` makes one that is missing.
    #[inline(always)]
    pub(super) fn get_or(&mut self, key: u64, evaluate: impl FnOnce() -> Evaluation) -> Evaluation {
        let check = (key >> u32::BITS) as u32;
        let slot = &mut self.0[key as usize % SLOTS];
        if slot.check != check {
            let Evaluation { score, doubt } = evaluate();
            *slot = Slot { check, hundredths: score.as_evaluation().hundredths() as i16, doubt };
        }
        Evaluation { score: Score::from_hundredths(slot.hundredths.into()), doubt: slot.doubt }
    }
}
