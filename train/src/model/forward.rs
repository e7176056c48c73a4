//! The forward pass: from a position to the two outputs.

use damka_board::raw::bits;
use damka_engine::raw::{
    self, MEN_WORD, PATTERN_SUMS, PRODUCTS, Patterns, REGIONS, SECOND, SUMS, THIRD, slice_of,
};

use super::layers::Model;
use super::vector::{add, dot, sum_of_scaled};
use crate::record::Board;

/// Input n is bit `n % INPUTS_PER_WORD` of word `n / INPUTS_PER_WORD`.
pub(super) const INPUTS_PER_WORD: usize = u64::BITS as usize;

pub(super) struct Activations {
    pub(super) inputs: [u64; 2],
    pub(super) patterns: Patterns,
    pub(super) bucket: usize,
    /// The first layer's sums, clipped to the range from 0 to 1.
    pub(super) clipped: [f32; SUMS],
    pub(super) products: [f32; PRODUCTS],
    pub(super) second: [f32; SECOND],
    pub(super) third: [f32; THIRD],
    pub(super) outputs: [f32; 2],
}

impl Model {
    #[inline(always)]
    pub(crate) fn outputs(&self, board: Board) -> [f32; 2] {
        self.forward(board).outputs
    }

    #[inline(always)]
    pub(super) fn forward(&self, board: Board) -> Activations {
        let position = board.position();
        let inputs = raw::inputs(&position);
        let bucket = raw::bucket(&position);
        let head = &self.heads[bucket];

        let first = &self.first[raw::phase(bucket)];
        let mut clipped = first.bias;
        for (word, set) in inputs.into_iter().enumerate() {
            for bit in bits(set) {
                add(&mut clipped, &first.rows[word * INPUTS_PER_WORD + bit as usize]);
            }
        }
        let mut patterns = Patterns::EMPTY;
        patterns.change_men(0, inputs[MEN_WORD]);
        let (slices, _) = clipped.as_chunks_mut::<PATTERN_SUMS>();
        for region in 0..REGIONS {
            add(&mut slices[slice_of(region)], &self.patterns[patterns.of(region)]);
        }
        for sum in &mut clipped {
            *sum = clipped_relu(*sum);
        }

        let mut products = [0.0; PRODUCTS];
        for unit in 0..PRODUCTS {
            products[unit] = clipped[unit] * clipped[unit + PRODUCTS];
        }

        let second = rectified(sum_of_scaled(head.second_bias, &head.second, &products));
        let third = rectified(sum_of_scaled(head.third_bias, &head.third, &second));

        let outputs = [dot(&third, &head.output), head.doubt_bias + dot(&third, &head.doubt)];
        Activations { inputs, patterns, bucket, clipped, products, second, third, outputs }
    }
}

#[inline(always)]
fn rectified<const N: usize>(mut units: [f32; N]) -> [f32; N] {
    for unit in &mut units {
        *unit = relu(*unit);
    }
    units
}

/// Written as a comparison because `f32::max` also handles NaN, which costs instructions.
#[inline(always)]
fn relu(value: f32) -> f32 {
    if value > 0.0 { value } else { 0.0 }
}

#[inline(always)]
fn clipped_relu(value: f32) -> f32 {
    relu(if value < 1.0 { value } else { 1.0 })
}
