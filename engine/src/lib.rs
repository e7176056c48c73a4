//! Damka's search and evaluation. Most programs want `damka-player` instead, which adds the opening
//! book and finds the endgame tables.
//!
//! ```
//! use damka_board::{Game, Variant};
//! use damka_engine::{Engine, Limits, Resources};
//!
//! let game = Game::from_fen(Variant::Russian, "W:Wh4:Bb8")?;
//! let mut engine = Engine::with_resources(Resources::default().with_hash_mb(16))?;
//! let report = engine.search(&game, &Limits::depth(20));
//! assert_eq!(report.lines[0].score.plies_to_win(), Some(13));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Without the default feature `os` the engine has one thread, and compiles for WebAssembly.

mod ambition;
mod bench;
mod chances;
mod depth;
mod endings;
mod engine;
mod eval;
mod hash;
mod helpers;
mod known_ending;
mod limits;
mod near_limit;
mod network;
mod params;
mod prefetch;
mod question;
mod report;
mod resources;
mod score;
mod search;
mod signals;
mod skill;
mod timer;
mod whole_line;
mod window;

pub use chances::Chances;
pub use damka_words::Error;
pub use engine::Engine;
pub use limits::{Clock, Limits, MAX_DEPTH};
pub use network::Network;
pub use report::{Line, Report};
pub use resources::{MAX_HASH_MB, MAX_THREADS, Resources, STACK_BYTES};
pub use score::Score;
pub use signals::Signals;
pub use skill::MAX_SKILL;

/// What training, tuning and benchmarks need. Not part of the stable interface.
pub mod raw {
    pub use crate::bench::{Bench, bench};
    pub use crate::eval::patterns::{PATTERN_SUMS, PATTERNS, Patterns, REGIONS};
    pub use crate::eval::weights::*;
    pub use crate::eval::{Evaluator, Judgement};
    pub use crate::params::{Params, Tunable};
}
