//! Checks a proof by playing it out against every reply. It trusts the rules and the endgame
//! tables, and nothing of the provers: to it, a proof is a function that names a move.
//!
//! A win is accepted if every line ends in one before a draw rule applies.
//!
//! A draw is accepted if the positions that can be reached form a closed set with no loss in it.

mod repetition;
mod walk;

use std::collections::HashMap;

use damka_board::raw::Counters;
use damka_board::{Game, Move};
pub(crate) use walk::Proof;
use walk::{Checker, State};

use crate::budget::Spend;
use crate::claim::{Aim, Claim};
use crate::context::Context;
use crate::failure::Failure;
use crate::memory::Reservation;

/// Gives the longest line of a win, as far as the tables. For a draw it gives the claimant's move,
/// if it is to move. `game` must be in play.
pub(crate) fn check(
    context: &Context,
    game: &Game,
    claim: Claim,
    proof: Proof,
    spend: Spend,
) -> Result<Vec<Move>, Failure> {
    let mut checker = Checker {
        context,
        variant: game.variant(),
        claim,
        proof,
        repeated: game.repeated_positions(),
        seen: HashMap::new(),
        memory: Reservation::new(&context.checkers_free_bytes),
        spend,
    };
    let counters = if claim.aim == Aim::Hold { Counters::default() } else { game.counters() };
    let root = State { position: *game.position(), counters };
    if claim.aim == Aim::Win {
        let line = checker.longest_line(root)?;
        return repetition::check(&checker, game).map(|()| line);
    }
    checker.check_closed_set(root)?;
    if root.position.turn() == claim.side { checker.moves(&root) } else { Ok(Vec::new()) }
}

#[cfg(test)]
mod tests;
