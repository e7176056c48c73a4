//! The `selfplay` command: plays Damka against itself, and saves the positions as shards.

mod games;
mod labels;
mod series;
mod settings;
mod starts;

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::Result;
use clap::value_parser;
use damka_player::{Network, Player, Variant};
use games::SelfPlay;
use indicatif::ProgressBar;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;
use series::Series;
use settings::Settings;

use crate::output::make_folder;
use crate::players;
use crate::shard::{Damage, Shard};

/// What `--nodes` accepts.
const NODES: Range<u64> = 1..1 << 40;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The folder for the shards; those that it has are not played again
    #[arg(long)]
    out: PathBuf,
    #[arg(long, default_value_t)]
    variant: Variant,
    /// How many shards to make
    #[arg(long, default_value_t = 100)]
    shards: u64,
    /// Games per shard
    #[arg(long, default_value_t = 1000, value_parser = value_parser!(u32).range(1..))]
    games: u32,
    /// No iteration starts after this many nodes
    #[arg(long, default_value_t = 1000, value_parser = value_parser!(u64).range(NODES))]
    nodes: u64,
    /// Make each game one random position of the endgame tables, which give its label
    #[arg(long, conflicts_with_all = ["nodes", "network"])]
    endings: bool,
    /// Give each machine and each generation its own
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// The weights to play with [default: the built-in ones]
    #[arg(long)]
    network: Option<PathBuf>,
    /// Where the endgame tables are [default: the usual folder]
    #[arg(long)]
    endgame_dir: Option<PathBuf>,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    make_folder(&args.out)?;
    let network = args.network.as_deref().map(Network::open_or_stdin).transpose()?;
    let table_folder = players::table_folder(args.endgame_dir.as_deref(), args.variant)?;
    let tables = table_folder.open(args.variant);
    let weights = network.as_ref().unwrap_or(Network::built_in(args.variant));
    let settings = Settings::new(args.games, args.nodes, weights, tables.pieces());
    let settings = settings.with_endings(args.endings);
    let series = Series::claim(&args.out, args.variant, args.seed, &settings)?;
    let options = players::options(args.variant).with_network(network).with_tables(table_folder);
    players::warn_of_foreign_network(&options);
    let bar = ProgressBar::new(args.shards);
    let kept = AtomicU64::new(0);
    (0..args.shards).par_bridge().try_for_each(|number| {
        let path = series.shard_path(number);
        if is_finished(&path, &bar)? {
            kept.fetch_add(1, Ordering::Relaxed);
        } else {
            let player = Player::new(options.clone())?;
            // With a stream of its own, a shard is the same whichever thread or run plays it.
            let mut rng = ChaCha8Rng::seed_from_u64(args.seed);
            rng.set_stream(number);
            let self_play = SelfPlay { player, tables: &tables, nodes: args.nodes, rng };
            let records = if args.endings {
                self_play.label_endings(args.games)
            } else {
                self_play.play_games(args.games)?
            };
            Shard { variant: args.variant, records }.write(&path)?;
        }
        bar.inc(1);
        anyhow::Ok(())
    })?;
    bar.finish_and_clear();
    let kept = kept.into_inner();
    if kept > 0 {
        eprintln!("{kept} of the {} shards were already there.", args.shards);
    }
    Ok(())
}

/// Whether there is a sound shard at `path`.
fn is_finished(path: &Path, bar: &ProgressBar) -> Result<bool> {
    if !path.exists() {
        return Ok(false);
    }
    match Shard::read(path) {
        Ok(_) => Ok(true),
        Err(error) if error.is::<Damage>() => {
            bar.suspend(|| eprintln!("{error:#}, so it is played again"));
            Ok(false)
        }
        Err(error) => Err(error),
    }
}
