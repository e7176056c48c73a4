//! Starts Hub engines as child processes, and talks to them. Not part of the stable interface.
#![doc(hidden)]

mod client;
mod command;
mod failure;
mod group;
mod process;
mod search;

pub use client::Client;
pub use command::{own_command, set_own_program, split_command};
pub use failure::Failure;
pub use process::Sender;
pub use search::{Mode, Search, Thought};
