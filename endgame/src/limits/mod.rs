//! Decides whether a win in the tables can be forced before a draw rule ends the game, and
//! within a deadline if one is set.
//!
//! `search` solves a position, `finding` is what it learns of each position on the way, and `cache`
//! keeps that for the next search. `repetition` knows what the game's earlier moves forbid.

mod cache;
mod finding;
mod node;
mod repetition;
mod search;

pub use cache::LimitCache;
pub(crate) use finding::{Fate, Finding, NO_DEADLINE};
#[allow(unused_imports)] // SHIM: until lib.rs exports it
pub use node::ProofNode;
pub(crate) use search::LimitSearch;
