//! Puts a library's scores on Hub's scale, which counts men.

const HUNDREDTHS_PER_MAN: f64 = 100.0;
/// Clients take a larger score for a forced result.
const LARGEST_EVALUATION: f64 = 79.0;
/// A win on the spot. Each ply until the win takes a hundredth off.
const WIN: f64 = 100.0;

pub(crate) fn evaluation(hundredths: f64) -> f64 {
    (hundredths / HUNDREDTHS_PER_MAN).clamp(-LARGEST_EVALUATION, LARGEST_EVALUATION)
}

pub(crate) fn win_in(plies: f64) -> f64 {
    WIN - plies / HUNDREDTHS_PER_MAN
}
