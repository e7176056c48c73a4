//! The loss function, which compares two expected results.

/// Squared error alone ignores how sure a sure result is, so a little cross-entropy is added.
const ENTROPY_WEIGHT: f32 = 0.04;
/// The doubt is fitted too, by its squared error times this, so that the score comes first.
pub(crate) const DOUBT_WEIGHT: f32 = 0.15;
/// A prediction is kept this far from 0 and 1, so that the logarithms are finite.
const PREDICTION_MARGIN: f32 = 1e-6;

/// It is 0 where the prediction meets the target.
pub(crate) fn loss(predicted: f32, target: f32) -> f32 {
    let predicted = predicted.clamp(PREDICTION_MARGIN, 1.0 - PREDICTION_MARGIN);
    let relative_entropy = target * (target / predicted).ln()
        + (1.0 - target) * ((1.0 - target) / (1.0 - predicted)).ln();
    (predicted - target).powi(2) + ENTROPY_WEIGHT * relative_entropy
}

/// The derivative of [`loss`] by the logit of the prediction.
#[inline(always)]
pub(crate) fn slope_by_logit(predicted: f32, target: f32) -> f32 {
    (predicted - target) * (2.0 * predicted * (1.0 - predicted) + ENTROPY_WEIGHT)
}

/// The doubt's target is the size of the prediction's `error`, which counts as a constant here.
#[inline(always)]
pub(crate) fn slope_by_doubt(doubt: f32, error: f32) -> f32 {
    2.0 * DOUBT_WEIGHT * (doubt - error.abs())
}
