//! Picks games out of a collection, and counts what was played in them. It looks at one game at a
//! time, so a collection needs no index and may have any size.

mod duplicates;
mod filter;
mod matched_players;
mod name;
mod spelling;
mod tree;

pub use duplicates::Duplicates;
pub use filter::{Filter, ResultFilter, Target, Years};
pub use matched_players::MatchedPlayers;
pub use name::Name;
pub use tree::{Branch, Tree};
