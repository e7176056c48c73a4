//! The report of a faulty proof.

use damka_board::{Game, Position, Variant};
use damka_words::{Phrase, phrase};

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

impl From<RefusedProof> for Phrase {
    fn from(RefusedProof { variant, position, claim, cause }: RefusedProof) -> Self {
        let aim = if claim.aim == Aim::Win { "win" } else { "draw" };
        phrase!(RefusedProof, side = claim.side, aim, fen = position.fen(variant), variant, cause)
    }
}
