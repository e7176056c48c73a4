//! Games as the bindings keep them.

use anyhow::{Context, Result};
use damka_board::{Color, Game};
use damka_player::MoveDetails;
use serde::{Deserialize, Serialize};

/// All that is needed to replay a game.
#[derive(Deserialize, Serialize)]
pub(crate) struct Moves {
    variant: String,
    /// A FEN, or `None` for the usual start.
    start: Option<String>,
    history: Vec<String>,
}

#[derive(Serialize)]
struct Description {
    #[serde(flatten)]
    moves: Moves,
    fen: String,
    turn: &'static str,
    status: &'static str,
    reason: Option<String>,
    legal_moves: Vec<MoveDetails>,
}

impl From<&Game> for Moves {
    fn from(game: &Game) -> Self {
        let variant = game.variant();
        let start = game.positions()[0];
        Self {
            variant: variant.name().to_owned(),
            start: Some(start.fen(variant)),
            history: start.line_text(variant, game.moves()),
        }
    }
}

/// Replays an object with `variant`, `start` and `history`.
pub fn parse_game(json: &str) -> Result<Game> {
    let moves: Moves = serde_json::from_str(json)?;
    let variant = moves.variant.parse()?;
    let mut game = match &moves.start {
        Some(fen) => Game::from_fen(variant, fen).context("FEN")?,
        None => Game::new(variant),
    };
    for text in &moves.history {
        game.push(game.position().parse_move(variant, text)?);
    }
    Ok(game)
}

/// How a game stands after `more_moves`, which are as a person writes them.
pub fn describe_game(json: &str, more_moves: &str) -> Result<String> {
    let mut game = parse_game(json)?;
    game.play_text(more_moves)?;
    let description = Description {
        moves: Moves::from(&game),
        fen: game.fen(),
        turn: if game.position().turn() == Color::White { "white" } else { "black" },
        status: game.status().name(),
        reason: game.status().reason(),
        legal_moves: MoveDetails::all(&game),
    };
    Ok(serde_json::to_string(&description)?)
}
