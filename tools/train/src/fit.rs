//! The `fit` command: trains a network on shards.

use std::path::PathBuf;

use anyhow::Result;
use damka_board::raw::{Cpu, CpuLevel, KnownVariant};
use damka_board::{Variant, with_cpu};
use damka_engine::Network;
use damka_engine::raw::{Evaluator, bucket};
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use crate::adam::Adam;
use crate::dataset::{Dataset, Sample};
use crate::loss::loss;
use crate::model::{Backward, Model};
use crate::output::Output;
use crate::record::Board;
use crate::{chances, expectation};

/// The samples of one step of the optimiser. Larger batches are quicker and less noisy, so they grow
/// with the data, as far as an epoch keeps [`STEPS_OF_AN_EPOCH`].
const LEAST_BATCH: usize = 4096;
const GREATEST_BATCH: usize = 16_384;
const STEPS_OF_AN_EPOCH: usize = 2000;
/// The learning rate climbs from zero over this many steps.
const WARM_UP_STEPS: f32 = 200.0;
/// In this last part of the steps, the second layer's weights are rounded one after another. The
/// rate is too low by then to move a weight off its rounded value.
const ROUNDING_PART: f32 = 0.2;
/// The most samples over which a printed loss is measured.
const MOST_MEASURED_SAMPLES: usize = 100_000;

/// The material value of a king that moves any distance, in hundredths of a man.
const FLYING_KING_VALUE: i32 = 180;
/// The same for a king that moves one square.
const SHORT_KING_VALUE: i32 = 130;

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
    #[arg(long, default_value_t = 10)]
    epochs: usize,
    /// The first learning rate; it falls to zero
    #[arg(long, default_value_t = 0.004)]
    rate: f32,
    /// The weight of the game's course in the target; the rest is the search's score
    #[arg(long, default_value_t = 0.7)]
    outlook: f32,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let out = Output::claim(&args.out)?;
    let mut data = Dataset::load(&args.data, args.variant, args.outlook)?;
    eprintln!("{} distinct positions, and {} held out", data.training.len(), data.held_out.len());
    let chances = chances::fit(&data.held_out_records);
    let mut rng = ChaCha8Rng::seed_from_u64(args.seed);
    let mut model = match &args.from {
        Some(path) => Model::from_quantised(Network::open(path)?.weights()),
        None => Model::random(&mut rng),
    };
    model.start_blank_units(&mut rng);

    let batch_size = arrange_in_batches(&mut data.training, &mut rng);
    let mut batches: Vec<&[Sample]> = data.training.chunks(batch_size).collect();
    let schedule = Schedule { peak_rate: args.rate, steps: args.epochs * batches.len() };
    let mut trainer = Trainer::new(model, king_value(args.variant), schedule);
    for epoch in 1..=args.epochs {
        batches.shuffle(&mut rng);
        trainer.train(&batches);

        let mut weights = trainer.model.quantised(trainer.king_value);
        for (head, curve) in weights.heads.iter_mut().zip(chances) {
            head.chances = curve;
        }
        let network = Network::from_weights(weights, args.variant);
        out.replace(&network.to_bytes())?;
        print_losses(epoch, &data, &trainer, &network);
    }
    Ok(())
}

/// Gives the size of a batch.
fn arrange_in_batches(samples: &mut [Sample], rng: &mut impl Rng) -> usize {
    let size = (samples.len() / STEPS_OF_AN_EPOCH).clamp(LEAST_BATCH, GREATEST_BATCH);
    samples.shuffle(rng);
    // A head's weights stay in the processor's cache while its positions come one after another.
    samples.par_chunks_mut(size).for_each(|batch| {
        batch.sort_by_cached_key(|sample| bucket(&sample.board.position()));
    });
    size
}

/// The network adds its judgement to the material, so this is only where it starts from.
fn king_value(variant: Variant) -> i32 {
    match KnownVariant::from(variant) {
        KnownVariant::Russian | KnownVariant::Brazilian | KnownVariant::Pool => FLYING_KING_VALUE,
        KnownVariant::English => SHORT_KING_VALUE,
    }
}

/// The learning rate: a short warm-up, and a straight fall to zero at the last step.
struct Schedule {
    peak_rate: f32,
    steps: usize,
}

impl Schedule {
    /// Steps are counted from 1.
    fn rate(&self, step: usize) -> f32 {
        let warm_up = (step as f32 / WARM_UP_STEPS).min(1.0);
        self.peak_rate * warm_up * self.part_left(step)
    }

    /// The share of the second layer's weights that are rounded by this step.
    fn rounded_share(&self, step: usize) -> f32 {
        (1.0 - self.part_left(step) / ROUNDING_PART).max(0.0)
    }

    fn part_left(&self, step: usize) -> f32 {
        1.0 - step as f32 / self.steps as f32
    }
}

struct Trainer {
    model: Box<Model>,
    king_value: i32,
    schedule: Schedule,
    steps_taken: usize,
    adam: Adam,
    /// One for each thread. They are zero between steps.
    gradients: Vec<Model>,
}

impl Trainer {
    fn new(model: Box<Model>, king_value: i32, schedule: Schedule) -> Self {
        let gradients = bytemuck::zeroed_vec(rayon::current_num_threads());
        Self { model, king_value, schedule, steps_taken: 0, adam: Adam::new(), gradients }
    }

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
        let rate = self.schedule.rate(self.steps_taken);
        let rounded_share = self.schedule.rounded_share(self.steps_taken);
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
    let as_many_as_held_out = data.held_out.len().min(data.training.len());
    let training = mean_loss(&data.training[..as_many_as_held_out], by_model);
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
