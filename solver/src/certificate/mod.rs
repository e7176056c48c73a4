//! Certificates: proofs as files, which anyone can check.

mod check;
mod format;
mod lookup;
mod proved_moves;
mod shortcut;
mod walk;

pub(crate) use check::Checker;
pub use format::Sink;
pub(crate) use format::{Part, Problem, Record, conclusion};
pub use lookup::Certificate;
pub use proved_moves::ProvedMoves;
pub(crate) use walk::{Chooser, Walk};
