//! Correction history: where searches have found the evaluation wrong, it is probably wrong the
//! same way in other positions in which one side stands just so.

use damka_board::Position;

use super::history::add_with_gravity;
use crate::depth::Depth;
use crate::score::{Margin, Score};

const INDEX_BITS: u32 = 13;
const MAX_COUNT: i32 = 1024;
const MAX_BONUS: i32 = MAX_COUNT / 4;

/// A count for each formation of the side to move, and one for each of the opponent.
#[derive(Clone, Copy, bytemuck::Zeroable)]
pub(super) struct Corrections([[i16; 1 << INDEX_BITS]; 2]);

impl Corrections {
    /// What to add to the evaluation of `position`. It is never more than `most` in size.
    #[inline(always)]
    pub(super) fn of(&self, position: &Position, most: Margin) -> Margin {
        let [own, opponent] = indices(position);
        let counts = i32::from(self.0[0][own]) + i32::from(self.0[1][opponent]);
        Margin(most.0 * counts / (2 * MAX_COUNT))
    }

    /// Notes that a search of `depth` has given `score` to a position that was evaluated as `eval`.
    #[inline(always)]
    pub(super) fn learn(&mut self, position: &Position, eval: Score, score: Score, depth: Depth) {
        let error = score.hundredths() - eval.hundredths();
        let bonus = (error * depth.plies() / 2).clamp(-MAX_BONUS, MAX_BONUS);
        for (counts, index) in self.0.iter_mut().zip(indices(position)) {
            add_with_gravity(&mut counts[index], bonus, MAX_COUNT);
        }
    }
}

#[inline(always)]
fn indices(position: &Position) -> [usize; 2] {
    const FIBONACCI_HASH: u64 = 0x9e37_79b9_7f4a_7c15;
    // This bit is above every square's.
    let turn = (position.turn() as u64) << 40;
    [position.own(), position.opponent()].map(|side| {
        ((side.bits() | turn).wrapping_mul(FIBONACCI_HASH) >> (u64::BITS - INDEX_BITS)) as usize
    })
}
