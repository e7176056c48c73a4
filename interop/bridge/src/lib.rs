//! Loads engine libraries and speaks Hub for them. This crate serves `damka bridge` and the
//! plug-in; it is not part of the stable interface.

pub mod abi;
mod callbacks;
mod checkerboard;
mod kallisto;
mod library;
mod score;
mod status_line;
mod stdout;
mod timing;
mod watch;

pub use checkerboard::CheckerBoard;
pub use kallisto::Kallisto;
pub use library::LoadError;
pub use stdout::take_stdout;
pub use timing::Timekeeper;
