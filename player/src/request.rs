//! What a player is asked.

use damka_board::{Game, Move};
use damka_engine::Limits;
use damka_words::{Result, ensure};

/// How long to think about a position, and about which moves. Wherever a request is taken, plain
/// [`Limits`] will do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Request {
    /// When to end. With no limit, only a stop or a forced result ends the search.
    pub limits: Limits,
    /// The moves to consider, or `None` for all the legal ones.
    pub moves: Option<Vec<Move>>,
    /// Analyse the position even if a draw rule has ended the game.
    pub even_if_drawn: bool,
}

impl Request {
    /// For the best of all the legal moves, within `limits`.
    pub fn new(limits: Limits) -> Self {
        Self { limits, moves: None, even_if_drawn: false }
    }

    /// The same for the best of `moves`, which must be legal.
    #[must_use]
    pub fn only(self, moves: impl IntoIterator<Item = Move>) -> Self {
        Self { moves: Some(moves.into_iter().collect()), ..self }
    }

    /// The same even if a draw rule has ended the game. Other programs count the move limits
    /// differently, so their games may go on where Damka's would not.
    #[must_use]
    pub fn even_if_drawn(self) -> Self {
        Self { even_if_drawn: true, ..self }
    }

    /// The moves to consider in `game`. They come once each and in the generator's order, so that
    /// the way in which they were listed cannot change the search.
    pub(crate) fn moves_in(&self, game: &Game) -> Result<Vec<Move>> {
        let mut legal = game.legal_moves();
        let Some(wanted) = &self.moves else { return Ok(legal) };
        ensure!(!wanted.is_empty(), NoMovesToConsider);
        for &mv in wanted {
            game.position().try_after(game.variant(), mv)?;
        }
        legal.retain(|mv| wanted.contains(mv));
        Ok(legal)
    }
}

impl From<Limits> for Request {
    fn from(limits: Limits) -> Self {
        Self::new(limits)
    }
}
