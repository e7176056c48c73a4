//! Damka's search and evaluation. Most programs want `damka-player` instead, which adds the opening
//! book and finds the endgame tables.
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
//!
//! Without the default feature `os` the engine has one thread, and compiles for WebAssembly.

mod chances;
mod depth;
mod engine;
mod eval;
mod hash;
mod helpers;
mod known_ending;
mod limits;
mod memory;
mod near_limit;
mod network;
mod params;
mod query;
mod root_probe;
mod score;
mod search;
mod seen_win;
mod signals;
mod skill;
mod timer;
mod whole_line;
mod window;

pub use chances::Chances;
pub use engine::Engine;
pub use hash::MAX_HASH_MB;
pub use helpers::{MAX_THREADS, STACK_BYTES};
pub use limits::{Clock, Limits, MAX_DEPTH};
pub use network::Network;
pub use query::{Line, Query, Report};
pub use score::Score;
pub use signals::Signals;
pub use skill::MAX_SKILL;

/// What training, tuning and benchmarks need.
pub mod raw {
    pub use crate::eval::patterns::{PATTERN_SUMS, PATTERNS, Patterns, REGIONS};
    pub use crate::eval::weights::*;
    pub use crate::eval::{Evaluation, Evaluator};
    pub use crate::memory::{Memory, has_room_for, prefetch};
    pub use crate::params::{Params, Tunable};
    pub use crate::seen_win::SeenWin;
}
