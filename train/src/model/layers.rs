//! The weights of each layer, and how they start out.

use bytemuck::{Pod, Zeroable};
use damka_engine::raw::{
    BUCKETS, INPUTS, MAN_VALUE, PATTERN_SUMS, PATTERNS, PHASES, PRODUCTS, SECOND, SUMS, THIRD,
};
use rand::Rng;

use super::vector::transposed;
use crate::expectation::SCORE_SCALE;

/// The model's output is in men, and a score is in hundredths of one.
pub(crate) const OUTPUT_SCALE: f32 = MAN_VALUE as f32;
/// The model's doubt is an error in the expected result. The engine's is the score that changes a
/// level position's expected result by as much.
pub(crate) const DOUBT_SCALE: f32 = 4.0 * SCORE_SCALE;

// A new model's weights are spread evenly within this distance of zero.
const FIRST_WEIGHT_SPREAD: f32 = 0.12;
const SECOND_WEIGHT_SPREAD: f32 = 0.12;
const THIRD_WEIGHT_SPREAD: f32 = 0.35;
const OUTPUT_WEIGHT_SPREAD: f32 = 0.15;

// Its biases are positive, so that most units start out active and have a gradient.
const INITIAL_FIRST_BIAS: f32 = 0.35;
const INITIAL_SECOND_BIAS: f32 = 0.3;
const INITIAL_THIRD_BIAS: f32 = 0.1;

/// The weights, or anything else with a number for each weight, such as a gradient.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Model {
    pub(super) first: [FirstLayer; PHASES],
    pub(super) heads: [Head; BUCKETS],
    /// They start at zero, so a pattern that is never seen adds nothing.
    pub(super) patterns: [[f32; PATTERN_SUMS]; PATTERNS],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct FirstLayer {
    /// By input, then by sum.
    pub(super) rows: [[f32; SUMS]; INPUTS],
    pub(super) bias: [f32; SUMS],
}

/// The layers after the first.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct Head {
    /// By product, then by unit of the second layer.
    pub(super) second: [[f32; SECOND]; PRODUCTS],
    pub(super) second_bias: [f32; SECOND],
    /// By unit of the second layer, then by unit of the third.
    pub(super) third: [[f32; THIRD]; SECOND],
    pub(super) third_bias: [f32; THIRD],
    pub(super) output: [f32; THIRD],
    pub(super) doubt: [f32; THIRD],
    pub(super) doubt_bias: f32,
    padding: [f32; 15],
}

impl Model {
    pub(crate) fn random(rng: &mut impl Rng) -> Box<Self> {
        let mut model: Box<Self> = bytemuck::zeroed_box();
        for layer in &mut model.first {
            randomise(layer.rows.as_flattened_mut(), FIRST_WEIGHT_SPREAD, rng);
            layer.bias.fill(INITIAL_FIRST_BIAS);
        }
        model.renew_heads(rng);
        model
    }

    /// Keeps only the first layers, which know what matters in a position.
    pub(crate) fn renew_heads(&mut self, rng: &mut impl Rng) {
        for head in &mut self.heads {
            *head = Head::zeroed();
            randomise(head.third.as_flattened_mut(), THIRD_WEIGHT_SPREAD, rng);
            head.third_bias.fill(INITIAL_THIRD_BIAS);
            randomise(&mut head.output, OUTPUT_WEIGHT_SPREAD, rng);
        }
        self.start_blank_units(rng);
    }

    /// A unit of the second layer with no weights would never learn. A version 1 network has such
    /// units, and nothing reads them, so starting them changes none of its scores.
    pub(crate) fn start_blank_units(&mut self, rng: &mut impl Rng) {
        for head in &mut self.heads {
            let mut units = transposed(&head.second);
            for (weights, bias) in units.iter_mut().zip(&mut head.second_bias) {
                if *weights == [0.0; PRODUCTS] && *bias == 0.0 {
                    randomise(weights, SECOND_WEIGHT_SPREAD, rng);
                    *bias = INITIAL_SECOND_BIAS;
                }
            }
            head.second = transposed(&units);
        }
    }

    pub(crate) fn is_finite(&self) -> bool {
        let numbers: &[f32] = bytemuck::cast_slice(std::slice::from_ref(self));
        numbers.iter().all(|number| number.is_finite())
    }

    pub(crate) fn numbers_mut(&mut self) -> &mut [f32] {
        bytemuck::cast_slice_mut(std::slice::from_mut(self))
    }
}

fn randomise(weights: &mut [f32], spread: f32, rng: &mut impl Rng) {
    weights.fill_with(|| rng.random_range(-spread..spread));
}
