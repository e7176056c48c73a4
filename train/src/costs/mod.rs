//! The `costs` command: learns what proofs cost, from the prover's own runs.

mod examples;
mod starts;

use std::num::NonZeroUsize;
use std::path::PathBuf;

use damka_board::Variant;
use damka_engine::Network;
use damka_files::OutFile;
use damka_solver::raw::{Aim, CostNetwork, Guides};
use damka_words::{Result, ensure};
use examples::{Costs, Example, Runner};
use rayon::prelude::*;

use crate::model::Model;
use crate::output::{provenance, say};
use crate::trainer::{Trainer, shuffle_into_runs};
use crate::{numbers, players, random};

/// A piece of work has this many starts.
const STARTS_OF_A_BATCH: usize = 10;

#[derive(Clone, Copy, clap::ValueEnum)]
enum Kind {
    /// That a side does not lose
    Hold,
    /// That it wins
    Win,
}

#[derive(clap::Args)]
pub(crate) struct Args {
    /// What the proofs are to show
    aim: Kind,
    /// The network file to write, after every round
    #[arg(long)]
    out: PathBuf,
    #[arg(long, default_value_t)]
    variant: Variant,
    /// A cost network to go on from [default: the built-in one]
    #[arg(long)]
    from: Option<PathBuf>,
    /// Start from the first layer of the variant's evaluation instead
    #[arg(long, conflicts_with = "from")]
    fresh: bool,
    /// Each round runs the prover with the last network, and fits the next
    #[arg(long, default_value = "10")]
    rounds: NonZeroUsize,
    /// The positions that a round starts from
    #[arg(long, default_value = "300")]
    starts: NonZeroUsize,
    /// The most nodes of one run
    #[arg(long, default_value_t = 300_000)]
    nodes: u64,
    /// The peak learning rate of a round
    #[arg(long, default_value_t = 0.003, value_parser = numbers::within(0.0..))]
    rate: f64,
    /// Give each call its own
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Where the endgame tables are [default: the usual folder]
    #[arg(long)]
    endgame_dir: Option<PathBuf>,
    /// The pieces of the tables that the proofs end in
    #[arg(long, default_value_t = 6, value_parser = clap::value_parser!(u32).range(3..=8))]
    tables: u32,
    /// The most pieces of a start
    #[arg(long, default_value_t = 24, value_parser = clap::value_parser!(u32).range(3..=24))]
    pieces: u32,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let mut out = OutFile::claim(&args.out)?;
    let folder = players::table_folder(args.endgame_dir.as_deref(), args.variant)?;
    let least_pieces = args.tables;
    ensure!(folder.open(args.variant).pieces() >= least_pieces, TablesTooSmall, least_pieces);
    let tables = Vec::from_iter(
        (0..=args.tables).map(|pieces| folder.clone().up_to(pieces).open(args.variant)),
    );
    let mut guides = Guides::built_in(args.variant, args.tables);
    let aim = match args.aim {
        Kind::Hold => Aim::Hold,
        Kind::Win => Aim::Win,
    };
    let origin = args.from.as_deref().map(Network::open_or_stdin).transpose()?;
    let provenance =
        provenance("costs").with(origin.as_ref().map(Network::to_bytes).unwrap_or_default());

    let mut rng = random::stream(args.seed, 0);
    let mut model =
        Model::from_quantised(origin.as_ref().unwrap_or(&guides.for_aim(aim).network).weights());
    if args.fresh {
        model = Model::from_quantised(guides.evaluation.weights());
        model.renew_heads(&mut rng);
    }
    let network_of = |model: &Model| Network::from_weights(model.quantised(0), args.variant);
    let batches = args.starts.get().div_ceil(STARTS_OF_A_BATCH);
    let mut last_round: Vec<Example> = Vec::new();
    for round in 1..=args.rounds.get() {
        *guides.for_aim(aim) =
            CostNetwork { network: network_of(&model), table_pieces: args.tables };
        let runner = Runner {
            variant: args.variant,
            aim,
            guides: &guides,
            tables: &tables,
            nodes: args.nodes,
            most_pieces: args.pieces,
        };
        let run_batch = |batch| {
            runner.examples(
                STARTS_OF_A_BATCH,
                &mut random::stream(args.seed, (round * batches + batch) as u64),
            )
        };
        let fresh = (0..batches)
            .into_par_iter()
            .with_max_len(1)
            .map(run_batch)
            .collect::<Result<Vec<_>>>()?
            .concat();
        ensure!(!fresh.is_empty(), NothingToTry);
        let (bias, error) = Costs::errors(&model, &fresh);
        say(format!(
            "round {round}: {} examples, mean error {error:.3}, bias {bias:+.3}",
            fresh.len()
        ))?;

        // With the last round's examples too, the network does not just chase the latest runs.
        let mut examples = [std::mem::replace(&mut last_round, fresh.clone()), fresh].concat();
        shuffle_into_runs::<Costs>(&mut examples, &mut rng);
        let mut trainer = Trainer::new(model, &Costs, &examples, 1, args.rate as f32);
        trainer.train(round, &mut rng)?;
        model = trainer.model;
        out.write(network_of(&model).to_bytes())?;
        out.commit_as(&provenance)?;
    }
    Ok(())
}
