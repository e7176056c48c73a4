//! The `fit` command: trains a network on shards.

use std::array;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use damka_board::Variant;
use damka_board::raw::CpuLevel;
use damka_engine::Network;
use damka_engine::raw::{BUCKETS, Evaluator};
use damka_files::OutFile;
use damka_words::Result;

use crate::dataset::{Dataset, Sample};
use crate::loss::{Scores, loss};
use crate::model::Model;
use crate::output::provenance;
use crate::record::Board;
use crate::trainer::{Trainer, shuffle_into_runs};
use crate::{chances, expectation, numbers, random};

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

    shuffle_into_runs::<Scores>(&mut data.training, &mut rng);
    let scores = Scores { king_value: king_value(args.variant) };
    let epochs = args.epochs.get();
    let mut trainer = Trainer::new(model, &scores, &data.training, epochs, args.rate as f32);
    for epoch in 1..=epochs {
        trainer.train(epoch, &mut rng)?;
        let mut weights = trainer.model.quantised(scores.king_value);
        for (head, curve) in weights.heads.iter_mut().zip(chances) {
            head.chances = curve;
        }
        let network = Network::from_weights(weights, args.variant);
        out.write(network.to_bytes())?;
        out.commit_as(&provenance)?;
        print_losses(
            epoch,
            &data,
            |board| scores.expected(board, trainer.model.outputs(board)),
            &network,
        );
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

/// In hundredths of a man. The network adds its judgement to that, so it is only a start.
fn king_value(variant: Variant) -> i32 {
    match variant {
        Variant::Russian | Variant::Brazilian | Variant::Pool => 180,
        Variant::English => 130,
    }
}

fn print_losses(
    epoch: usize,
    data: &Dataset,
    by_model: impl Fn(Board) -> f32 + Copy,
    network: &Network,
) {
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
