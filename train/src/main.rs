//! Makes Damka's networks, search parameters, opening suites and books. See docs/training.md.

mod chances;
mod dataset;
mod fit;
mod model;
mod player;
mod selfplay;
mod shard;
mod starts;

use clap::Parser;

/// Makes Damka's networks, search parameters, opening suites and books
#[derive(Parser)]
#[command(name = "damka-train")]
enum Command {
    /// Play games and save their positions as shards
    Selfplay(selfplay::Args),
    /// Fit a network to shards, and quantise it
    Fit(fit::Args),
}

fn main() -> anyhow::Result<()> {
    match Command::parse() {
        Command::Selfplay(args) => selfplay::run(&args),
        Command::Fit(args) => fit::run(&args),
    }
}
