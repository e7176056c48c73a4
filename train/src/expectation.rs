//! The scale on which networks are trained: the expected result, from 0 for a loss to 1 for a win.

/// The score, in hundredths of a man, that multiplies the odds of winning by e.
pub(crate) const SCORE_SCALE: f32 = 50.0;

/// The expected result that a score in hundredths of a man stands for.
#[inline(always)]
pub(crate) fn of_score(hundredths: f32) -> f32 {
    1.0 / (1.0 + (-hundredths / SCORE_SCALE).exp())
}
