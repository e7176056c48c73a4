//! `damka perft`

use std::collections::BTreeMap;
use std::time::Instant;

use damka_board::MAX_PERFT_DEPTH;
use damka_board::raw::perft_divided;
use damka_words::Result;
use serde_json::json;

use crate::arguments::{PositionArgs, thread_count, use_threads};
use crate::output::{millions_a_second, say};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  damka perft 11 --variant english --divide")]
pub(crate) struct Args {
    /// The length in plies
    #[arg(value_parser = clap::value_parser!(u32).range(..=i64::from(MAX_PERFT_DEPTH)))]
    depth: u32,
    #[command(flatten)]
    position: PositionArgs,
    /// Threads [default: all cores]
    #[arg(long, value_name = "N", value_parser = thread_count())]
    threads: Option<usize>,
    /// Also count for each first move
    #[arg(long)]
    divide: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let game = args.position.game()?;
    use_threads(args.threads)?;
    let started = Instant::now();
    let counts = perft_divided(game.variant(), game.position(), args.depth);
    let elapsed = started.elapsed();
    let seconds = elapsed.as_secs_f64();
    // The one sequence of length 0 has no first move.
    let nodes = if args.depth == 0 { 1 } else { counts.iter().map(|(_, count)| count).sum() };
    let named_counts =
        counts.iter().map(|&(mv, count)| (game.position().move_text(game.variant(), mv), count));
    if args.json {
        let mut result = json!({ "nodes": nodes, "seconds": seconds });
        if args.divide {
            result["divide"] = json!(named_counts.collect::<BTreeMap<_, _>>());
        }
        return say!("{result}");
    }
    if args.divide {
        for (first_move, count) in named_counts {
            say!("{first_move:<12} {count}")?;
        }
    }
    let speed = millions_a_second(nodes, elapsed);
    say!("{nodes} nodes in {seconds:.3} s, {speed:.0} million a second")
}
