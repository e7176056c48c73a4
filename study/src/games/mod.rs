//! Picks games out of a collection, and counts what was played in them. It looks at one game at a
//! time, so a collection needs no index and may have any size.

mod copies;
mod filter;
mod name;
mod namesakes;
mod spelling;
mod target;
mod tree;

pub use copies::Copies;
pub use filter::{Filter, ResultFilter, Years};
pub use name::Name;
pub use namesakes::Namesakes;
pub use target::{Target, Visit};
pub use tree::{Branch, Tree};
