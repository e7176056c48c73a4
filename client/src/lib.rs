//! Starts Hub engines as child processes, and talks to them. Not part of the stable interface.

mod client;
mod command;
mod failure;
mod group;
mod last_words;
mod process;
mod running;
mod search;

pub use client::Client;
pub use command::{Launch, library_behind, own_command, set_own_program, split_command};
pub use failure::Failure;
pub use process::{Listener, Sender, Stream};
pub use search::{Mode, Search, Thought};
