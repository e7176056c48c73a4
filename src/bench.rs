//! `damka bench`

use damka_board::Variant;
use damka_board::raw::CpuLevel;
use damka_engine::MAX_DEPTH;
use damka_engine::raw::{Bench, bench};
use damka_words::Result;
use serde_json::json;

use crate::output::{millions_a_second, say};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Plies to search in each position
    #[arg(long, default_value_t = 18)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_DEPTH)))]
    depth: u32,
    /// russian, brazilian, pool or english
    #[arg(long, default_value_t)]
    variant: Variant,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let Bench { nodes, elapsed } = bench(args.variant, args.depth)?;
    let seconds = elapsed.as_secs_f64();
    let cpu = CpuLevel::best().name();
    if args.json {
        return say!("{}", json!({ "nodes": nodes, "seconds": seconds, "cpu": cpu }));
    }
    let speed = millions_a_second(nodes, elapsed);
    say!("{nodes} nodes in {seconds:.3} s, {speed:.1} million a second ({cpu})")
}
