//! What the board refuses.

use crate::piece::Color;
use crate::square::Square;

/// Why a square, position, move or variant name was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The name of no variant.
    #[error("unknown variant '{0}'; the variants are russian, brazilian, pool and english")]
    UnknownVariant(String),
    /// Text that names no square.
    #[error("'{0}' is not a square; squares are a1 to h8 or 1 to 32")]
    NoSquare(String),
    /// A square on which nothing can stand.
    #[error("{0} is a light square; pieces stand on dark squares only")]
    LightSquare(String),
    /// Two pieces on one square.
    #[error("square {0} ({number}) is used twice", number = .0.number())]
    SquareUsedTwice(Square),
    /// A man where it would have been crowned.
    #[error(
        "the {0} man on {1} ({number}) stands on its crowning rank; write K{1} for a king",
        number = .1.number()
    )]
    UncrownedMan(Color, Square),
    /// More than twelve pieces of one colour.
    #[error("{0} has {1} pieces; a side has at most twelve")]
    TooManyPieces(Color, u32),
    /// A position without any piece.
    #[error("the board is empty")]
    EmptyBoard,
    /// A FEN of the wrong shape.
    #[error("{0}; a FEN looks like W:Wc3,Ke1:Bf6,h8")]
    MalformedFen(String),
    /// Text past the size limit.
    #[error("the text is longer than {0} bytes")]
    TooLong(usize),
    /// Text that is not shaped like a move.
    #[error("'{0}' is not a move; a move looks like c3-d4, d4:f6 or 11-15")]
    MalformedMove(String),
    /// A move that the rules do not allow.
    #[error("{text} is illegal; {}", legal_choices(.legal))]
    #[non_exhaustive]
    IllegalMove {
        /// The move as it was given.
        text: String,
        /// Every legal move.
        legal: Vec<String>,
    },
    /// Text that fits several legal moves.
    #[error("{text} is ambiguous; it could be {}", .candidates.join(" or "))]
    #[non_exhaustive]
    AmbiguousMove {
        /// The move as it was given.
        text: String,
        /// The moves that it fits, written so that they differ.
        candidates: Vec<String>,
    },
    /// Dashes in place of a move.
    #[error("a turn can be passed only in the first move of a Russian or Brazilian ballot")]
    PassedTurn,
    /// A fault in a list of moves.
    #[error("ply {ply}: {cause}")]
    #[non_exhaustive]
    InMoveList {
        /// The place in the list, from 1.
        ply: usize,
        /// What is wrong there.
        cause: Box<Error>,
    },
}

fn legal_choices(legal: &[String]) -> String {
    if legal.is_empty() {
        "the game is over and there is no legal move".to_owned()
    } else {
        format!("the legal moves are {}", legal.join(", "))
    }
}
