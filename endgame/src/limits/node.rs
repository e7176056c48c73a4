//! A node of an AND/OR search, as the search of the move limits and the solver both see it.

use damka_board::raw::{Counters, Rules};
use damka_board::{Game, Move, Position, Status};

/// A position, with the counts and the deadline under which it has to be won or held.
#[derive(Clone, Copy)]
pub struct ProofNode {
    /// The position.
    pub position: Position,
    /// The plies counted toward the move limits.
    pub counters: Counters,
    /// The plies within which the game has to be won.
    pub deadline: u16,
}

impl ProofNode {
    /// Stands for a win that may take any number of plies.
    pub const NO_DEADLINE: u16 = u16::MAX;

    /// The game's current position, with no deadline.
    pub fn root(game: &Game) -> Self {
        Self { position: *game.position(), counters: game.counters(), deadline: Self::NO_DEADLINE }
    }

    /// The child that `mv` leads to.
    #[inline(always)]
    pub fn after<R: Rules>(&self, mv: Move) -> Self {
        let position = self.position.after(mv);
        let counters = self.counters.after::<R>(&self.position, mv, &position);
        let deadline = self.deadline.saturating_sub((self.deadline != Self::NO_DEADLINE).into());
        Self { position, counters, deadline }
    }

    /// Whether the game is over here. `repeated` are the positions that it has had twice. No others
    /// matter, since the quickest way to force a win passes no position twice.
    #[inline(always)]
    pub fn status<R: Rules>(&self, repeated: &[Position]) -> Status {
        Status::of::<R>(&self.position, self.counters, repeated.contains(&self.position))
    }
}
