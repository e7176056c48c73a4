//! Damka's search and evaluation.
//!
//! ```
//! use damka_board::{Game, Variant};
//! use damka_engine::{Engine, Limits};
//!
//! let game = Game::from_fen(Variant::Russian, "W:Wh4:Bb8")?;
//! let mut engine = Engine::new(1, 16)?;
//! let report = engine.search(&game, &Limits::depth(20));
//! assert_eq!(report.lines[0].score.plies_to_win(), Some(13));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod clock;
mod endings;
mod engine;
mod eval;
mod limits;
mod params;
mod report;
mod score;
mod search;
mod skill;
mod table;

pub use engine::{Engine, Error, MAX_HASH_MB, MAX_THREADS};
pub use limits::{Clock, Limits, MAX_DEPTH, Signals};
pub use report::{Line, Report};
pub use score::{Chances, Score};
pub use skill::MAX_SKILL;

/// What training and tuning need. Not part of the stable interface.
#[doc(hidden)]
pub mod raw {
    pub use crate::eval::Evaluator;
    pub use crate::eval::network::*;
    pub use crate::params::{Params, Tunable};
}
