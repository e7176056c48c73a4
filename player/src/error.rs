//! What a player refuses.

use std::path::PathBuf;

use damka_engine::MAX_SKILL;

/// Why options or a request were refused. The player stays as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The threads or the hash size are out of range, or more than the system gives.
    #[error(transparent)]
    Resources(#[from] damka_engine::Error),
    /// A skill level out of range.
    #[error("there is no skill level {0}; the range is 0 to {MAX_SKILL}")]
    Skill(u8),
    /// The options ask for no line at all.
    #[error("the number of lines must be at least 1")]
    NoLines,
    /// The path given for the endgame tables is not a folder.
    #[error("{} is not a folder", .0.display())]
    NotAFolder(PathBuf),
    /// One of the moves to consider is not legal.
    #[error(transparent)]
    IllegalMove(damka_board::Error),
    /// The list of moves to consider is empty.
    #[error("there is no move to consider")]
    NoMoves,
}
