//! The `selfplay` command: plays Damka against itself, and saves the positions as shards.

mod games;
mod labels;
mod settings;
mod starts;

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};

use clap::value_parser;
use damka_files::OutFile;
use damka_player::{Network, Player, Variant};
use damka_words::{Code, Context, Result};
use games::SelfPlay;
use indicatif::ProgressBar;
use rayon::prelude::*;
use settings::{Settings, VERSION};

use crate::{players, random, shard};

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
    #[arg(long, default_value_t = 1000, value_parser = value_parser!(u64).range(1..1 << 40))]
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
    let Args { variant, games, nodes, endings, seed, .. } = *args;
    std::fs::create_dir_all(&args.out).within(&args.out)?;
    let network = args.network.as_deref().map(Network::open_or_stdin).transpose()?;
    let table_folder = players::table_folder(args.endgame_dir.as_deref(), variant)?;
    let tables = table_folder.open(variant);
    let options = players::options(variant).with_network(network).with_tables(table_folder);
    players::warn_of_foreign_network(&options);
    let network = crc32fast::hash(&options.network_for(variant).to_bytes());
    let table_pieces = tables.pieces();
    let settings = Settings { version: VERSION, games, nodes, network, table_pieces, endings };
    let _claim = settings.claim(&args.out, &format!("{variant}-{seed}"))?;

    let bar = ProgressBar::new(args.shards);
    let kept = AtomicU64::new(0);
    (0..args.shards).par_bridge().try_for_each(|number| -> Result<()> {
        let path = args.out.join(format!("{variant}-{seed}-{number:05}.shard"));
        if is_finished(&path, variant, &bar)? {
            kept.fetch_add(1, Ordering::Relaxed);
        } else {
            let player = Player::new(options.clone())?;
            let rng = random::stream(seed, number);
            let run = SelfPlay { player, tables: &tables, nodes, rng };
            let records = if endings { run.label_endings(games) } else { run.play_games(games)? };
            OutFile::claim(&path)?.replace(shard::to_bytes(&records, variant))?;
        }
        bar.inc(1);
        Ok(())
    })?;
    bar.finish_and_clear();
    let kept = kept.into_inner();
    if kept > 0 {
        eprintln!("{kept} of the {} shards were already there.", args.shards);
    }
    Ok(())
}

fn is_finished(path: &Path, variant: Variant, bar: &ProgressBar) -> Result<bool> {
    if !path.exists() {
        return Ok(false);
    }
    match shard::read(path, variant) {
        Err(error) if error.code() == Code::Damaged => {
            bar.suspend(|| eprintln!("{error}, so it is played again"));
            Ok(false)
        }
        read => read.map(|_| true),
    }
}
