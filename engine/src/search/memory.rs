//! What one thread keeps from one search to the next.

use damka_board::Color;

use super::correction::Corrections;
use super::eval_cache::EvalCache;
use super::history::History;

#[derive(Clone, Copy, bytemuck::Zeroable)]
pub(crate) struct ThreadMemory {
    pub(super) history: History,
    /// For searches with no ambition, with White's and with Black's. Each learns errors that
    /// include its own bonus.
    corrections: [Corrections; 3],
    pub(super) eval_cache: EvalCache,
}

impl ThreadMemory {
    pub(crate) fn empty() -> Box<Self> {
        bytemuck::zeroed_box()
    }

    pub(crate) fn clear(&mut self) {
        bytemuck::write_zeroes(self);
    }

    #[inline(always)]
    pub(super) fn corrections(&mut self, ambitious_side: Option<Color>) -> &mut Corrections {
        &mut self.corrections[ambitious_side.map_or(0, |side| 1 + side as usize)]
    }
}

#[cfg(test)]
mod tests {
    use damka_board::{Position, Variant};

    use super::*;
    use crate::depth::Depth;
    use crate::score::{Margin, Score};

    #[test]
    fn a_correction_applies_only_under_the_ambition_that_learnt_it() {
        const SIDES: [Option<Color>; 3] = [None, Some(Color::White), Some(Color::Black)];
        let position = Position::start(Variant::Russian);
        let score = Score::DRAW + Margin(100);
        for learner in SIDES {
            let mut memory = ThreadMemory::empty();
            memory.corrections(learner).learn(&position, Score::DRAW, score, Depth::ONE);
            for user in SIDES {
                let correction = memory.corrections(user).of(&position, Margin(100));
                assert_eq!(correction.0 > 0, user == learner);
            }
        }
    }
}
