//! `damka bench`: a fixed amount of search. Its node count, which is the same on every processor,
//! tells whether a change has altered the search, and its time tells how fast the search is.

use std::time::Duration;

use damka_board::raw::CpuLevel;
use damka_board::{Game, Variant};
use damka_engine::{Engine, Limits, MAX_DEPTH};
use damka_words::Result;
use serde_json::json;

use crate::arguments::whole;
use crate::output::{millions_a_second, say};

const HASH_MB: usize = 16;

/// Openings, middle games and endings.
const POSITIONS: [&str; 8] = [
    "?:W21-32:B1-12",
    "W:Wa1,c1,e1,g1,d2,f2,h2,a3,c3,g3,f4:Ba5,b6,d6,h6,c7,e7,g7,b8,d8,f8,h8",
    "B:Wc1,e1,g1,d2,h2,a3,e3,g3,d4,h4:Ba5,d6,f6,h6,a7,c7,e7,b8,d8,f8",
    "W:Wc1,e1,f2,a3,c3,e3,f4,h4:Ba5,c5,b6,d6,f6,h6,e7,d8",
    "B:Wc1,d2,h2,a3,e3,g3,b4:Be5,b6,f6,h6,a7,e7,f8",
    "W:Wc3,e3,g3,a3,e1:Bc5,d6,f6,h6,a7",
    "B:WKa1,a3,h2,e1:BKb8,h6,a5,f8",
    "W:WKc1,Ke1,a3,g1:BKh8,h4",
];

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Plies to search in each position
    #[arg(long, default_value_t = 18, value_parser = whole::<u32>(1..=MAX_DEPTH.into()))]
    depth: u32,
    /// russian, brazilian, pool or english
    #[arg(long, default_value_t)]
    variant: Variant,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let mut engine = Engine::new(1, HASH_MB)?;
    let mut nodes = 0;
    let mut elapsed = Duration::ZERO;
    for fen in POSITIONS {
        engine.new_game();
        let report = engine.search(&Game::from_fen(args.variant, fen)?, &Limits::depth(args.depth));
        nodes += report.nodes;
        elapsed += report.elapsed;
    }
    let seconds = elapsed.as_secs_f64();
    let cpu = CpuLevel::best().name();
    if args.json {
        return say!("{}", json!({ "nodes": nodes, "seconds": seconds, "cpu": cpu }));
    }
    let speed = millions_a_second(nodes, elapsed);
    say!("{nodes} nodes in {seconds:.3} s, {speed:.1} million a second ({cpu})")
}
