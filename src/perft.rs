use std::time::Instant;

use anyhow::Result;
use damka_board::{MAX_PERFT_DEPTH, perft_parallel};
use serde_json::{Map, json};

use crate::arguments::{PositionArgs, thread_count, use_threads};
use crate::output::say;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  damka perft 11 --variant english --divide")]
pub(crate) struct Args {
    /// The length in plies
    #[arg(value_parser = clap::value_parser!(u32).range(..=MAX_PERFT_DEPTH as i64))]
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
    let (variant, position, started) = (game.variant(), game.position(), Instant::now());
    let first_moves = if args.divide && args.depth > 0 { game.legal_moves() } else { Vec::new() };
    let count_after = |&mv| {
        (
            position.move_text(variant, mv),
            perft_parallel(variant, &position.after(mv), args.depth - 1),
        )
    };
    let parts: Vec<(String, u64)> = first_moves.iter().map(count_after).collect();
    let nodes = if parts.is_empty() {
        perft_parallel(variant, position, args.depth)
    } else {
        parts.iter().map(|it| it.1).sum()
    };
    let seconds = started.elapsed().as_secs_f64();
    if args.json {
        let mut result = json!({ "nodes": nodes, "seconds": seconds });
        if args.divide {
            result["divide"] = parts
                .into_iter()
                .map(|(text, count)| (text, count.into()))
                .collect::<Map<_, _>>()
                .into();
        }
        return say!("{result}");
    }
    parts.iter().try_for_each(|(text, count)| say!("{text:<12} {count}"))?;
    say!(
        "{nodes} nodes in {seconds:.3} s, {:.0} million a second",
        nodes as f64 / seconds.max(1e-9) / 1e6
    )
}
