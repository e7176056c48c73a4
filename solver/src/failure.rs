//! Why a prover or the checker has ended without a proof.

use damka_words::{Phrase, phrase};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Failure {
    NoMove,
    IllegalMove,
    /// A line ends in less than is claimed.
    FallsShort,
    /// A line of a win has a position for the third time.
    Repeats,
    /// A line ends in a table win that is not shown to survive the move limits.
    SpoiledInTables,
    TooLong,
    OutOfMemory,
    Stopped,
}

impl Failure {
    /// What is wrong with the proof. `None` if it only could not be checked to its end.
    pub(crate) fn fault(self) -> Option<Phrase> {
        match self {
            Self::NoMove => Some(phrase!(ProofLacksMove)),
            Self::IllegalMove => Some(phrase!(ProofHasIllegalMove)),
            Self::FallsShort => Some(phrase!(ProofFallsShort)),
            Self::Repeats => Some(phrase!(ProofRepeats)),
            Self::SpoiledInTables | Self::TooLong | Self::OutOfMemory | Self::Stopped => None,
        }
    }
}
