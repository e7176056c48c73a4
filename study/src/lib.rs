//! What a coach does with games: notes on their moves, exercises from them, searches through them,
//! and diagrams. It reads and writes no files. The markup of pages and drawings is in `templates`.

#![allow(missing_docs, reason = "only Damka's own crates use it")]

mod analyst;
mod assessment;
mod diagram;
mod escaper;
mod games;
mod head;
mod heading;
mod point;
mod puzzles;
mod review;
mod tactics;

pub use analyst::Analyst;
pub use diagram::{Diagram, Ink, Style};
pub use games::*;
pub use head::page_head;
pub use heading::{occasion, players};
pub use puzzles::*;
pub use review::*;
