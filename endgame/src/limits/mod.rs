//! Decides whether a win in the tables can be forced before a draw rule ends the game, and
//! within a deadline if one is set.

mod bound;
mod cache;
mod node;
mod search;

pub(crate) use bound::Bound;
pub use cache::LimitCache;
pub use node::ProofNode;
pub use search::Effort;
pub(crate) use search::LimitSearch;
