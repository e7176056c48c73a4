//! `damka endgame`: builds, checks, sums up and probes the endgame tables.

mod build;
mod common;
mod probe;
mod stats;
mod verify;

use damka_board::Variant;
use damka_endgame::Check;
use damka_words::Result;

use self::build::SelectionArgs;
use self::common::{CommonArgs, WorkArgs};
use crate::arguments::{PositionArgs, use_threads, whole};

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Build the tables that are missing; it goes on where it was stopped
    Build {
        #[command(flatten)]
        wanted: SelectionArgs,
        /// The most memory to use, in megabytes
        #[arg(long, value_name = "MB")]
        memory: Option<u64>,
        #[command(flatten)]
        work: WorkArgs,
    },
    /// List the tables with what each needs and costs
    Plan {
        #[command(flatten)]
        wanted: SelectionArgs,
        #[command(flatten)]
        work: WorkArgs,
    },
    /// List every move of a position with its result and distance
    Probe {
        #[command(flatten)]
        position: PositionArgs,
        #[command(flatten)]
        common: CommonArgs,
    },
    /// Check the checksums, and every value by solving each table again
    Verify {
        /// Check only this many random positions, and the checksums
        #[arg(long, value_name = "N", value_parser = whole::<u64>(1..=u64::MAX))]
        sample: Option<u64>,
        /// The most memory to use, in megabytes
        #[arg(long, value_name = "MB", conflicts_with = "sample")]
        memory: Option<u64>,
        #[command(flatten)]
        work: WorkArgs,
    },
    /// Print totals, sizes and the longest wins
    Stats {
        /// russian, brazilian, pool or english
        #[arg(long, default_value_t)]
        variant: Variant,
        #[command(flatten)]
        common: CommonArgs,
    },
}

pub(crate) fn run(command: &Command) -> Result<()> {
    if let Command::Build { work, .. } | Command::Plan { work, .. } | Command::Verify { work, .. } =
        command
    {
        use_threads(work.threads)?;
    }
    match command {
        Command::Build { wanted, memory, work } => build::build(wanted, *memory, work),
        Command::Plan { wanted, work } => build::plan(wanted, work),
        Command::Probe { position, common } => probe::probe(position, common),
        Command::Verify { sample, memory, work } => {
            verify::verify(sample.map_or(Check::Whole(*memory), Check::Sample), work)
        }
        Command::Stats { variant, common } => stats::stats(*variant, common),
    }
}
