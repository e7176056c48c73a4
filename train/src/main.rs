//! Makes Damka's networks, search parameters and opening suites. See docs/training.md.

mod adam;
mod chances;
mod costs;
mod dataset;
mod duel;
mod errors;
mod expectation;
mod fit;
mod forcing;
mod json;
mod loss;
mod model;
mod numbers;
mod output;
mod pairs;
mod players;
mod random;
mod record;
mod selfplay;
mod shard;
mod suites;
#[cfg(test)]
mod tests;
mod trainer;
mod tune;
mod tune_state;
mod wins;

use std::process::ExitCode;

use clap::Parser;
use damka_words::{Code, Result, phrase};

/// Makes Damka's networks, search parameters and opening suites
#[derive(Parser)]
#[command(name = "damka-train")]
enum Command {
    /// Play games and save their positions as shards
    Selfplay(selfplay::Args),
    /// Fit a network to shards, and quantise it
    Fit(fit::Args),
    /// Learn what proofs cost, from the prover's own runs
    Costs(costs::Args),
    /// Test a network or search parameters by SPRT
    Duel(duel::Args),
    /// Tune search parameters by SPSA
    Tune(tune::Args),
    /// Make a variant's opening suites
    Suites(suites::Args),
    /// Count the engine's mistakes in positions whose truth is known
    Errors(errors::Args),
    /// Mine random set-ups for forced wins that the engine overlooks
    Wins(wins::Args),
}

fn main() -> ExitCode {
    let command = Command::parse();
    match damka_files::watch_for_interrupt().and_then(|()| run(command)) {
        Err(cause) if cause.code() != Code::ReaderGone => {
            output::tell(phrase!(ErrorLine, cause));
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

fn run(command: Command) -> Result<()> {
    match command {
        Command::Selfplay(args) => selfplay::run(&args),
        Command::Fit(args) => fit::run(&args),
        Command::Costs(args) => costs::run(&args),
        Command::Duel(args) => duel::run(&args),
        Command::Tune(args) => tune::run(&args),
        Command::Suites(args) => suites::run(&args),
        Command::Errors(args) => errors::run(&args),
        Command::Wins(args) => wins::run(&args),
    }
}
