//! The loss function, which compares two expected results.

use damka_engine::raw::{inputs, material};

use crate::dataset::Sample;
use crate::expectation::{self, SCORE_SCALE};
use crate::model::OUTPUT_SCALE;
use crate::record::Board;
use crate::trainer::Objective;

/// Squared error alone ignores how sure a sure result is, so a little cross-entropy is added.
const ENTROPY_WEIGHT: f32 = 0.04;
/// The doubt is fitted too, by its squared error times this, so that the score comes first.
const DOUBT_WEIGHT: f32 = 0.15;
/// A prediction is kept this far from 0 and 1, so that the logarithms are finite.
const PREDICTION_MARGIN: f32 = 1e-6;

/// It is 0 where the prediction meets the target.
pub(crate) fn loss(predicted: f32, target: f32) -> f32 {
    let predicted = predicted.clamp(PREDICTION_MARGIN, 1.0 - PREDICTION_MARGIN);
    let relative_entropy = target * (target / predicted).ln()
        + (1.0 - target) * ((1.0 - target) / (1.0 - predicted)).ln();
    (predicted - target).powi(2) + ENTROPY_WEIGHT * relative_entropy
}

/// The outputs are a score beyond the material, and how far its expected result is likely to be out.
pub(crate) struct Scores {
    pub(crate) king_value: i32,
}

impl Scores {
    #[inline(always)]
    pub(crate) fn expected(&self, board: Board, [positional, _]: [f32; 2]) -> f32 {
        let material = material(inputs(&board.position()), self.king_value) as f32;
        expectation::of_score(material + OUTPUT_SCALE * positional)
    }
}

impl Objective for Scores {
    type Example = Sample;

    #[inline(always)]
    fn board(sample: &Sample) -> Board {
        sample.board
    }

    #[inline(always)]
    fn slopes(&self, sample: &Sample, outputs: [f32; 2]) -> [f32; 2] {
        let predicted = self.expected(sample.board, outputs);
        let error = predicted - sample.target;
        let by_logit = error * (2.0 * predicted * (1.0 - predicted) + ENTROPY_WEIGHT);
        // The doubt's target is the size of the error, which counts as a constant here.
        let by_doubt = 2.0 * DOUBT_WEIGHT * (outputs[1] - error.abs());
        [by_logit * OUTPUT_SCALE / SCORE_SCALE, by_doubt]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_slopes_are_those_of_the_loss() {
        const STEP: f32 = 1e-3;
        let sample =
            Sample { board: Board { own: 0x13, opponent: 0xc4 << 24, kings: 2 }, target: 0.6 };
        let (scores, [positional, doubt]) = (Scores { king_value: 200 }, [-1.0, 0.5]);
        let predicted = |step| scores.expected(sample.board, [positional + step, doubt]);
        let rise = loss(predicted(STEP), sample.target) - loss(predicted(-STEP), sample.target);
        let error = (predicted(0.0) - sample.target).abs();
        let doubt_loss = |step: f32| DOUBT_WEIGHT * (doubt + step - error).powi(2);
        let rises = [rise, doubt_loss(STEP) - doubt_loss(-STEP)];
        for (slope, rise) in scores.slopes(&sample, [positional, doubt]).into_iter().zip(rises) {
            assert!((rise / (2.0 * STEP) / slope - 1.0).abs() < 0.01, "{slope}, {rise}");
        }
    }
}
