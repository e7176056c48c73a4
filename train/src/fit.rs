//! The `fit` command: trains a network on shards.

use std::array;
use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use damka_board::raw::{Cpu, CpuLevel};
use damka_board::{Variant, with_cpu};
use damka_engine::Network;
use damka_engine::raw::{BUCKETS, Evaluator, bucket};
use damka_files::OutFile;
use damka_words::{Result, ensure};
use rand::Rng;
use rand::seq::SliceRandom;
use rayon::prelude::*;

use crate::adam::Adam;
use crate::dataset::{Dataset, Sample};
use crate::loss::loss;
use crate::model::{Backward, Model};
use crate::output::provenance;
use crate::record::Board;
use crate::{chances, expectation, numbers, random};

/// The samples for a step of the optimiser. Larger batches are quicker, but leave fewer steps.
const BATCH_SIZES: RangeInclusive<usize> = 4096..=16_384;
/// Within that range, a batch is as large as gives an epoch about this many steps.
const STEPS_OF_AN_EPOCH: usize = 2000;
/// Each run of this many samples is sorted by head. A batch is a number of whole runs.
const SORTED_RUN: usize = 1024;
const WARM_UP_STEPS: f32 = 200.0;
/// In this last part of the steps, the second layer's weights are rounded one after another. A
/// usual rate is too low by then to move a weight off its rounded value.
const ROUNDING_PART: f32 = 0.2;
const MOST_MEASURED_SAMPLES: usize = 100_000;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Folders of shards
    #[arg(required = true)]
    data: Vec<PathBuf>,
    /// The network file to write, after every epoch
    #[arg(long)]
    out: PathBuf,
    #[arg(long, default_value_t)]
    variant: Variant,
    /// A network to go on from, of any variant [default: random weights]
    #[arg(long)]
    from: Option<PathBuf>,
    /// Passes over the data
    #[arg(long, default_value = "10")]
    epochs: NonZeroUsize,
    /// The peak learning rate; it climbs for 200 steps, and falls to zero
    #[arg(long, default_value_t = 0.004, value_parser = numbers::within(0.0..))]
    rate: f64,
    /// The weight of the game's course in the target; the rest is the search's score
    #[arg(long, default_value_t = 0.7, value_parser = numbers::within(0.0..=1.0))]
    outlook: f64,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let mut out = OutFile::claim(&args.out)?;
    let mut data = Dataset::load(&args.data, args.variant, args.outlook as f32)?;
    eprintln!("{} distinct positions, and {} held out", data.training.len(), data.held_out.len());
    let origin = args.from.as_deref().map(Network::open_or_stdin).transpose()?;
    // A fit from its own output gets another provenance, so the source is kept.
    let provenance = provenance("fit")
        .reading(&args.data)
        .with(origin.as_ref().map(Network::to_bytes).unwrap_or_default());
    let earlier = origin.as_ref().unwrap_or(Network::built_in(args.variant));
    let chances = chance_curves(&data, earlier);

    let mut rng = random::stream(args.seed, 0);
    let mut model = match &origin {
        Some(network) => Model::from_quantised(network.weights()),
        None => Model::random(&mut rng),
    };
    model.start_blank_units(&mut rng);

    shuffle_into_runs(&mut data.training, &mut rng);
    let batch_size = batch_size(data.training.len());
    let mut batches: Vec<&[Sample]> = data.training.chunks(batch_size).collect();
    let mut trainer = Trainer {
        model,
        king_value: king_value(args.variant),
        peak_rate: args.rate as f32,
        steps: args.epochs.get() * batches.len(),
        steps_taken: 0,
        adam: Adam::new(),
        gradients: bytemuck::zeroed_vec(rayon::current_num_threads()),
    };
    for epoch in 1..=args.epochs.get() {
        batches.shuffle(&mut rng);
        trainer.train(&batches);
        ensure!(trainer.model.is_finite(), FitDiverged, epoch);

        let mut weights = trainer.model.quantised(trainer.king_value);
        for (head, curve) in weights.heads.iter_mut().zip(chances) {
            head.chances = curve;
        }
        let network = Network::from_weights(weights, args.variant);
        out.write(network.to_bytes())?;
        out.commit_as(&provenance)?;
        print_losses(epoch, &data, &trainer, &network);
    }
    Ok(())
}

/// A bucket with too few results to fit a curve keeps that of `earlier`.
fn chance_curves(data: &Dataset, earlier: &Network) -> [[f32; 2]; BUCKETS] {
    let fitted = chances::fit(&data.held_out_records);
    let count = fitted.iter().flatten().count();
    eprintln!("{count} of the {BUCKETS} curves for the chances have enough results to be fitted");
    array::from_fn(|bucket| fitted[bucket].unwrap_or(earlier.weights().heads[bucket].chances))
}

/// Random but for short runs of one head's positions, through which its weights stay in the cache.
fn shuffle_into_runs(samples: &mut [Sample], rng: &mut impl Rng) {
    samples.shuffle(rng);
    samples.par_chunks_mut(SORTED_RUN).for_each(|run| {
        run.sort_by_cached_key(|sample| bucket(&sample.board.position()));
    });
}

fn batch_size(samples: usize) -> usize {
    let size = (samples / STEPS_OF_AN_EPOCH).next_multiple_of(SORTED_RUN);
    size.clamp(*BATCH_SIZES.start(), *BATCH_SIZES.end())
}

/// In hundredths of a man. The network adds its judgement to that, so it is only a start.
fn king_value(variant: Variant) -> i32 {
    match variant {
        Variant::Russian | Variant::Brazilian | Variant::Pool => 180,
        Variant::English => 130,
    }
}

struct Trainer {
    model: Box<Model>,
    king_value: i32,
    peak_rate: f32,
    steps: usize,
    steps_taken: usize,
    adam: Adam,
    /// One for each thread. They are zero between steps.
    gradients: Vec<Model>,
}

impl Trainer {
    fn train(&mut self, batches: &[&[Sample]]) {
        // From inside the pool, handing out a batch's shares needs no thread to be woken.
        rayon::scope(|_| {
            for batch in batches {
                with_cpu!(CpuLevel::best(), cpu => self.step(cpu, batch));
            }
        });
    }

    fn step(&mut self, cpu: impl Cpu, batch: &[Sample]) {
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
    fn add_gradients(&mut self, cpu: impl Cpu, batch: &[Sample]) {
        let backward = Backward::new(&self.model, self.king_value);
        let shares = batch.par_chunks(batch.len().div_ceil(self.gradients.len()));
        self.gradients.par_iter_mut().zip(shares).for_each(|(gradient, share)| {
            cpu.run(
                #[inline(always)]
                || {
                    for sample in share {
                        backward.add_gradient(sample, gradient);
                    }
                },
            );
        });
    }
}

fn print_losses(epoch: usize, data: &Dataset, trainer: &Trainer, network: &Network) {
    let by_model = |board| trainer.model.expected(board, trainer.king_value);
    let mut evaluator = Evaluator::new(network.weights(), CpuLevel::best());
    let by_network = |board: Board| {
        expectation::of_score(evaluator.evaluate(&board.position()).hundredths() as f32)
    };
    let training = mean_loss(&data.training, by_model);
    let held_out = mean_loss(&data.held_out, by_model);
    let quantised = mean_loss(&data.held_out, by_network);
    println!(
        "epoch {epoch}: loss {training:.6} in training, {held_out:.6} held out, \
         {quantised:.6} held out and quantised"
    );
}

/// Of many samples, an evenly spread selection is measured.
fn mean_loss(samples: &[Sample], mut expected: impl FnMut(Board) -> f32) -> f64 {
    let measured = samples.iter().step_by(samples.len().div_ceil(MOST_MEASURED_SAMPLES));
    let count = measured.len() as f64;
    let losses = measured.map(|sample| f64::from(loss(expected(sample.board), sample.target)));
    losses.sum::<f64>() / count
}
