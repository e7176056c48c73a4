//! `damka moves`

use damka_player::MoveDetails;
use damka_words::Result;
use serde_json::json;

use crate::arguments::PositionArgs;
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
    let status = game.status();
    let details = MoveDetails::all(&game);
    let moves: Vec<&str> = details.iter().map(|details| details.text.as_str()).collect();
    if args.json {
        let result = json!({
            "fen": game.fen(),
            "moves": moves,
            "details": details,
            "status": status.name(),
            "reason": status.reason(),
        });
        return say!("{result}");
    }
    for text in moves {
        say!("{text}")?;
    }
    if let Some(ending) = status.ending() {
        say!("{ending}")?;
    }
    Ok(())
}
