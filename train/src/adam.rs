//! The optimiser: Adam with decoupled weight decay (AdamW). It has no bias correction, since the
//! learning rate's warm-up already keeps the first steps small.

use std::mem::take;

use damka_board::raw::Cpu;
use itertools::izip;
use rayon::prelude::*;

use crate::model::Model;

/// The newest gradient's share in the running mean: 1 − β₁.
const MEAN_UPDATE: f32 = 0.1;
/// The newest squared gradient's share in the running mean of squares: 1 − β₂.
const MEAN_SQUARE_UPDATE: f32 = 0.005;
const EPSILON: f32 = 1e-4;
const WEIGHT_DECAY: f32 = 0.1;
/// Added in each step, so that an idle weight's mean never decays into the slow subnormal range.
const MEAN_OFFSET: f32 = 1e-20;
/// The same for its mean of squares.
const MEAN_SQUARE_OFFSET: f32 = 1e-12;
const BLOCK_WEIGHTS: usize = 16_384;

pub(crate) struct Adam {
    mean: Box<Model>,
    mean_square: Box<Model>,
}

impl Adam {
    pub(crate) fn new() -> Self {
        Self { mean: bytemuck::zeroed_box(), mean_square: bytemuck::zeroed_box() }
    }

    /// Moves `model` against the sum of `gradients`, and sets those back to zero. There are so many
    /// weights that the threads share this work too.
    pub(crate) fn step(
        &mut self,
        cpu: impl Cpu,
        model: &mut Model,
        gradients: &mut [Model],
        rate: f32,
    ) {
        let weights = model.numbers_mut().chunks_mut(BLOCK_WEIGHTS);
        let means = self.mean.numbers_mut().chunks_mut(BLOCK_WEIGHTS);
        let mean_squares = self.mean_square.numbers_mut().chunks_mut(BLOCK_WEIGHTS);
        let mut blocks = Vec::new();
        for (weights, means, mean_squares) in izip!(weights, means, mean_squares) {
            blocks.push(Block { weights, means, mean_squares, gradients: Vec::new() });
        }
        for gradient in gradients {
            let parts = gradient.numbers_mut().chunks_mut(BLOCK_WEIGHTS);
            for (block, part) in blocks.iter_mut().zip(parts) {
                block.gradients.push(part);
            }
        }
        blocks.into_par_iter().for_each(|block| {
            cpu.run(
                #[inline(always)]
                || block.step(rate),
            );
        });
    }
}

struct Block<'a> {
    weights: &'a mut [f32],
    means: &'a mut [f32],
    mean_squares: &'a mut [f32],
    gradients: Vec<&'a mut [f32]>,
}

impl Block<'_> {
    #[inline(always)]
    fn step(mut self, rate: f32) {
        let (total, others) = self.gradients.split_first_mut().expect("there is a thread");
        for other in others {
            for (sum, part) in total.iter_mut().zip(other.iter_mut()) {
                *sum += take(part);
            }
        }
        let weights = self.weights.iter_mut().zip(total.iter_mut().map(take));
        let means = self.means.iter_mut().zip(self.mean_squares);
        for ((weight, slope), (mean, square)) in weights.zip(means) {
            *mean += MEAN_UPDATE * (slope - *mean) + MEAN_OFFSET;
            *square += MEAN_SQUARE_UPDATE * (slope * slope - *square) + MEAN_SQUARE_OFFSET;
            *weight -= rate * (*mean / (square.sqrt() + EPSILON) + WEIGHT_DECAY * *weight);
        }
    }
}
