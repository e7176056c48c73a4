//! Starts Hub engines as child processes, and talks to them.

#![allow(missing_docs, reason = "only Damka's own programs use this crate")]

mod client;
mod failure;
mod group;
mod last_words;
mod launch;
mod process;
mod running;

pub use client::{Client, Thought};
pub use damka_protocol::wire::{Info, Mode, Param, Request};
pub use failure::Failure;
pub use launch::{Launch, library_behind, set_own_program};
pub use process::{Listener, Stream};
