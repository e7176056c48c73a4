//! Loads CheckerBoard and Kallisto engine libraries as backends of a Hub server.

#![allow(missing_docs, reason = "only Damka's own programs use this crate")]

pub mod abi;
mod callbacks;
mod checkerboard;
mod kallisto;
mod library;
mod reports;
mod stdout;
mod timing;
mod watch;

pub use checkerboard::load_checkerboard;
pub use kallisto::load_kallisto;
pub use stdout::take_stdout;
