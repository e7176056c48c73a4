//! Why work on games ends early.

use std::io;
use std::path::PathBuf;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Player(#[from] damka_player::Error),
    #[error("interrupted")]
    Interrupted,
    #[error("--out and --html name the same file")]
    SameFile,
    #[error("--html would replace {}, which is named like a file of games", .0.display())]
    PageOverGames(PathBuf),
    #[error("{}: {cause}", path.display())]
    Write { path: PathBuf, cause: io::Error },
}

impl From<Error> for damka_words::Error {
    fn from(error: Error) -> Self {
        damka_words::error!(Foreign, message = error.to_string())
    }
}
