//! Games as callers keep them.

use damka_board::{Color, Game};
use damka_player::MoveDetails;
use damka_words::{Context, Result};
use serde::{Deserialize, Serialize};

/// All that is needed to replay a game. Python's pickles hold it.
#[derive(Deserialize, Serialize)]
pub(crate) struct Moves {
    variant: String,
    /// A FEN, or `None` for the usual start.
    start: Option<String>,
    #[serde(default)]
    history: Vec<String>,
}

impl Moves {
    pub(crate) fn of(game: &Game) -> Self {
        let variant = game.variant();
        let start = game.positions()[0];
        Self {
            variant: variant.name().to_owned(),
            start: Some(start.fen(variant)),
            history: start.line_text(variant, game.moves()),
        }
    }

    pub(crate) fn replay(&self) -> Result<Game> {
        let variant = self.variant.parse()?;
        let mut game = match &self.start {
            Some(fen) => Game::from_fen(variant, fen).within("FEN")?,
            None => Game::new(variant),
        };
        for text in &self.history {
            game.push(game.position().parse_move(variant, text)?);
        }
        Ok(game)
    }
}

/// The request of `describe`.
#[derive(Deserialize)]
pub(crate) struct Continuation {
    #[serde(flatten)]
    game: Moves,
    /// More moves, as a person writes them.
    #[serde(default)]
    play: String,
}

#[derive(Serialize)]
pub(crate) struct Description {
    #[serde(flatten)]
    moves: Moves,
    fen: String,
    turn: &'static str,
    status: &'static str,
    reason: Option<String>,
    legal_moves: Vec<MoveDetails>,
}

impl Continuation {
    pub(crate) fn describe(&self) -> Result<Description> {
        let mut game = self.game.replay()?;
        game.play_text(&self.play)?;
        Ok(Description {
            moves: Moves::of(&game),
            fen: game.fen(),
            turn: color_name(game.position().turn()),
            status: game.status().name(),
            reason: game.status().reason(),
            legal_moves: MoveDetails::all(&game),
        })
    }
}

pub(crate) fn color_name(color: Color) -> &'static str {
    match color {
        Color::White => "white",
        Color::Black => "black",
    }
}
