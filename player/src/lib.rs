//! Damka's front door. A [`Player`] is the search together with its opening book, endgame tables
//! and skill level. The command line, the Hub protocol and the plug-in all ask one for their moves.
//!
//! ```
//! use damka_player::{Game, Limits, Options, Player, Variant};
//!
//! let game = Game::from_fen(Variant::Russian, "W:Wh4:Bb8")?;
//! let mut player = Player::new(Options::default())?;
//! let analysis = player.analyze(&game, Limits::depth(20))?;
//! assert_eq!(analysis.best_text().as_deref(), Some("h4-g5"));
//! assert_eq!(analysis.score().and_then(|score| score.plies_to_win()), Some(13));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`Player::analyze`] always searches, [`Player::play`] tries the book first, and
//! [`Player::solve`] proves a position's value.
//!
//! Without the default feature `os` a player has one thread and no endgame tables or certificate, and it
//! compiles for WebAssembly.

mod analysis;
#[cfg(feature = "os")]
mod certificate;
mod json;
mod moves;
mod options;
mod player;
mod probe;
mod proved;
mod request;
mod tables;

pub use analysis::{Analysis, Line};
pub use damka_board::{Color, DrawReason, Game, Move, Piece, Position, Square, Status, Variant};
pub use damka_endgame::{Advice, MAX_PIECES, Outcome, RatedMove, Verdict};
pub use damka_engine::{
    Chances, Clock, Limits, MAX_DEPTH, MAX_HASH_MB, MAX_SKILL, MAX_THREADS, Network, STACK_BYTES,
    Score, Signals,
};
pub use damka_openings::Book;
#[cfg(feature = "os")]
pub use damka_solver::Certificate;
pub use damka_solver::{
    Alternative, ProvedMoves, Solution, SolveLimits, SolveProgress, Step, Value,
};
pub use damka_words::{Code, Error, Language, Phrase};
pub use moves::MoveDetails;
pub use options::{BookChoice, Options};
pub use player::Player;
pub use probe::Probe;
pub use request::Request;
pub use tables::{TableFolder, table_warnings};
