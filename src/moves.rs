use anyhow::Result;
use serde_json::json;

use crate::arguments::PositionArgs;
use crate::diagram::ending;
use crate::output::say;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  damka moves --moves \"c3-d4 f6-e5\"")]
pub(crate) struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let game = args.position.game()?;
    let mut moves: Vec<String> = game
        .legal_moves()
        .into_iter()
        .map(|mv| game.position().move_text(game.variant(), mv))
        .collect();
    moves.sort_by_key(|text| (text.find(['-', 'x', ':']), text.clone()));
    if args.json {
        let status = game.status();
        return say!(
            "{}",
            json!({ "fen": game.fen(), "moves": moves, "status": status.name(), "reason": status.reason() })
        );
    }
    moves.into_iter().chain(ending(&game)).try_for_each(|line| say!("{line}"))
}
