//! Stochastic gradient descent on a model, for any kind of example.

use std::ops::RangeInclusive;

use damka_board::raw::{Cpu, CpuLevel};
use damka_board::with_cpu;
use damka_engine::raw::bucket;
use damka_words::{Result, ensure};
use rand::Rng;
use rand::seq::SliceRandom;
use rayon::prelude::*;

use crate::adam::Adam;
use crate::model::{Backward, Model};
use crate::record::Board;

/// The examples for a step of the optimiser. Larger batches are quicker, but leave fewer steps.
const BATCH_SIZES: RangeInclusive<usize> = 4096..=16_384;
/// Within that range, a batch is as large as gives an epoch about this many steps.
const STEPS_OF_AN_EPOCH: usize = 2000;
/// Each run of this many examples is sorted by head. A batch is a number of whole runs.
const SORTED_RUN: usize = 1024;
const WARM_UP_STEPS: f32 = 200.0;
/// In this last part of the steps, the second layer's weights are rounded one after another. A
/// usual rate is too low by then to move a weight off its rounded value.
const ROUNDING_PART: f32 = 0.2;

/// What a model is fitted to.
pub(crate) trait Objective: Sync {
    type Example: Send + Sync;

    fn board(example: &Self::Example) -> Board;
    /// The derivatives of the loss by the model's two outputs.
    fn slopes(&self, example: &Self::Example, outputs: [f32; 2]) -> [f32; 2];
}

pub(crate) struct Trainer<'a, O: Objective> {
    pub(crate) model: Box<Model>,
    objective: &'a O,
    batches: Vec<&'a [O::Example]>,
    peak_rate: f32,
    steps: usize,
    steps_taken: usize,
    adam: Adam,
    /// One for each thread. They are zero between steps.
    gradients: Vec<Model>,
}

/// Random but for short runs of one head's positions, through which its weights stay in the cache.
pub(crate) fn shuffle_into_runs<O: Objective>(examples: &mut [O::Example], rng: &mut impl Rng) {
    examples.shuffle(rng);
    examples.par_chunks_mut(SORTED_RUN).for_each(|run| {
        run.sort_by_cached_key(|example| bucket(&O::board(example).position()));
    });
}

impl<'a, O: Objective> Trainer<'a, O> {
    /// `examples` have been shuffled into runs.
    pub(crate) fn new(
        model: Box<Model>,
        objective: &'a O,
        examples: &'a [O::Example],
        epochs: usize,
        peak_rate: f32,
    ) -> Self {
        let size = (examples.len() / STEPS_OF_AN_EPOCH).next_multiple_of(SORTED_RUN);
        let size = size.clamp(*BATCH_SIZES.start(), *BATCH_SIZES.end());
        let batches = Vec::from_iter(examples.chunks(size));
        Self {
            model,
            objective,
            steps: epochs * batches.len(),
            batches,
            peak_rate,
            steps_taken: 0,
            adam: Adam::new(),
            gradients: bytemuck::zeroed_vec(rayon::current_num_threads()),
        }
    }

    pub(crate) fn train(&mut self, epoch: usize, rng: &mut impl Rng) -> Result<()> {
        self.batches.shuffle(rng);
        // From inside the pool, handing out a batch's shares needs no thread to be woken.
        rayon::scope(|_| {
            for batch in self.batches.clone() {
                with_cpu!(CpuLevel::best(), cpu => self.step(cpu, batch));
            }
        });
        ensure!(self.model.is_finite(), FitDiverged, epoch);
        Ok(())
    }

    fn step(&mut self, cpu: impl Cpu, batch: &[O::Example]) {
        self.steps_taken += 1;
        // The rate has a short warm-up, and a straight fall to zero at the last step.
        let warm_up = (self.steps_taken as f32 / WARM_UP_STEPS).min(1.0);
        let part_left = 1.0 - self.steps_taken as f32 / self.steps as f32;
        let rate = self.peak_rate * warm_up * part_left;
        let rounded_share = (1.0 - part_left / ROUNDING_PART).max(0.0);
        self.add_gradients(cpu, batch);
        self.adam.step(cpu, &mut self.model, &mut self.gradients, rate);
        cpu.run(
            #[inline(always)]
            || {
                self.model.clip();
                self.model.round_second_layer(rounded_share);
            },
        );
    }

    /// Each thread adds up the gradient of its share of the batch.
    fn add_gradients(&mut self, cpu: impl Cpu, batch: &[O::Example]) {
        let backward = Backward::new(&self.model);
        let shares = batch.par_chunks(batch.len().div_ceil(self.gradients.len()));
        self.gradients.par_iter_mut().zip(shares).for_each(|(gradient, share)| {
            cpu.run(
                #[inline(always)]
                || {
                    for example in share {
                        let slopes = |outputs| self.objective.slopes(example, outputs);
                        backward.add_gradient(O::board(example), slopes, gradient);
                    }
                },
            );
        });
    }
}
