//! A game as the page sends it. A back end keeps none, so each request carries the whole game.

use anyhow::Result;
use damka_board::{Game, Variant};
use serde::Deserialize;

#[derive(Deserialize)]
pub struct Place {
    variant: String,
    /// Empty for the usual start.
    fen: String,
    moves: Vec<String>,
}

impl Place {
    pub fn game(&self) -> Result<Game> {
        crate::check_length(self.moves.len())?;
        let variant: Variant = self.variant.parse()?;
        let mut game = if self.fen.is_empty() {
            Game::new(variant)
        } else {
            Game::from_fen(variant, &self.fen)?
        };
        for text in &self.moves {
            let mv = game.position().parse_move(variant, text)?;
            game.push(mv);
        }
        Ok(game)
    }
}
