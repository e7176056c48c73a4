//! Makes Damka's networks, search parameters and opening suites. See docs/training.md.

mod adam;
mod chances;
mod changes;
mod dataset;
mod duel;
mod errors;
mod expectation;
mod fit;
mod forcing;
mod loss;
mod message;
mod model;
mod numbers;
mod output;
mod pairs;
mod players;
mod random_start;
mod record;
mod selfplay;
mod setups;
mod shard;
#[cfg(test)]
mod stages;
mod suites;
mod tune;
mod tune_state;
mod wins;

use std::io;
use std::process::ExitCode;

use clap::Parser;

/// Makes Damka's networks, search parameters and opening suites
#[derive(Parser)]
#[command(name = "damka-train")]
enum Command {
    /// Play games and save their positions as shards
    Selfplay(selfplay::Args),
    /// Fit a network to shards, and quantise it
    Fit(fit::Args),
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
    let watching = damka_files::watch_for_interrupt().map_err(anyhow::Error::from);
    let Err(error) = watching.and_then(|()| run(command)) else { return ExitCode::SUCCESS };
    // A reader such as `head` has had all that it wants.
    if error
        .downcast_ref()
        .is_some_and(|cause: &io::Error| cause.kind() == io::ErrorKind::BrokenPipe)
    {
        return ExitCode::SUCCESS;
    }
    message::print_error(&error);
    ExitCode::FAILURE
}

fn run(command: Command) -> anyhow::Result<()> {
    match command {
        Command::Selfplay(args) => selfplay::run(&args),
        Command::Fit(args) => fit::run(&args),
        Command::Duel(args) => duel::run(&args),
        Command::Tune(args) => tune::run(&args),
        Command::Suites(args) => suites::run(&args),
        Command::Errors(args) => errors::run(&args),
        Command::Wins(args) => wins::run(&args),
    }
}
