//! Damka as an engine library, with the exports of both CheckerBoard and Kallisto.
//!
//! Neither interface passes a handle, so the one player and its settings are globals.

mod checkerboard;
mod clicks;
mod commands;
mod guard;
mod kallisto;
mod player;
mod search;
mod state;
