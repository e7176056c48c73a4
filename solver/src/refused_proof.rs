//! The report of a faulty proof.

use std::fmt;

use damka_board::{Game, Position, Variant};

use crate::claim::{Aim, Claim};

/// A proof that the checker has found to be wrong, which shows a fault in Damka. It counts for
/// nothing, so a solution may say less because of it, but nothing false.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RefusedProof {
    variant: Variant,
    position: Position,
    claim: Claim,
    cause: &'static str,
}

impl RefusedProof {
    pub(crate) fn new(game: &Game, claim: Claim, cause: &'static str) -> Self {
        Self { variant: game.variant(), position: *game.position(), claim, cause }
    }
}

impl fmt::Display for RefusedProof {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { variant, position, claim, cause } = *self;
        let aim = if claim.aim == Aim::Win { "wins" } else { "does not lose" };
        write!(
            out,
            "the checker has refused a proof that {} {aim} in {} ({variant}), since {cause}. The \
             proof is not used. This is a fault in Damka; please report it",
            claim.side,
            position.fen(variant)
        )
    }
}

impl std::error::Error for RefusedProof {}
