//! `damka perft`

use std::collections::BTreeMap;
use std::time::Instant;

use damka_board::{MAX_PERFT_DEPTH, Move, Position, Variant, perft};
use damka_words::Result;
use rayon::prelude::*;
use serde_json::json;

use crate::arguments::{PositionArgs, thread_count, use_threads, whole};
use crate::output::{millions_a_second, say};

/// A smaller tree is not worth sharing out between threads.
const LEAST_PARALLEL_DEPTH: u32 = 8;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  damka perft 11 --variant english --divide")]
pub(crate) struct Args {
    /// The length in plies
    #[arg(value_parser = whole::<u32>(0..=MAX_PERFT_DEPTH.into()))]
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
    let counts = divide(game.variant(), game.position(), args.depth);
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

/// The count for each first move. At depth 0 there is none.
fn divide(variant: Variant, position: &Position, depth: u32) -> Vec<(Move, u64)> {
    let Some(rest) = depth.checked_sub(1) else { return Vec::new() };
    let count = |next: Position| match rest {
        ..LEAST_PARALLEL_DEPTH => perft(variant, &next, rest),
        _ => divide(variant, &next, rest).iter().map(|(_, count)| count).sum(),
    };
    let moves = position.legal_moves(variant).into_par_iter();
    moves.map(|mv| (mv, count(position.after(mv)))).collect()
}
