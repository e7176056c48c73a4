//! What the Python and JavaScript bindings share, so that both have the same names, checks and
//! messages. Arguments and answers are JSON text, and every error is the fault of the input.
//!
//! A game lives in the other language, as its variant, start and moves. So it needs no freeing, and
//! can be copied or sent to a worker.

mod engine;
mod game;
mod options;
mod pdn;

pub use engine::Engine;
pub use game::{describe_game, parse_game};
pub use pdn::{PdnReader, rewrite_pdn, write_pdn};
