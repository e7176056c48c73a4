//! What a coach does with games. This crate serves `damka annotate`, `puzzles`, `games` and
//! `diagram`, and the board's review; it is not part of the stable interface.
//!
//! | Part | Job |
//! |---|---|
//! | `review/` | Marks a game's mistakes and only moves, as PDN and as a page |
//! | `puzzles/` | Finds exercises, as PDN and as a sheet |
//! | `games/` | Picks games out of a collection, and counts what was played |
//! | `diagram.rs` | Draws a position, for all of these |
//! | `searchers.rs`, `tactics.rs` | The searches, and what a line of play shows |
//! | `words/` | All that a reader sees, from the files in `catalogues/` |
//!
//! The markup of pages and drawings is in `templates/`.
#![cfg_attr(not(feature = "os"), allow(dead_code, reason = "much serves only the files"))]

mod diagram;
mod error;
mod escaper;
mod games;
#[cfg(feature = "os")]
mod growing_file;
mod head;
mod heading;
mod numbering;
mod point;
#[cfg(feature = "os")]
mod puzzles;
mod review;
mod searchers;
mod tactics;
mod words;

pub use diagram::{Diagram, Ink, Style};
pub use error::Error;
pub use games::{
    Branch, Copies, Filter, Name, Namesakes, ResultFilter, Target, Tree, Visit, Years,
};
#[cfg(feature = "os")]
pub use growing_file::Destination;
pub use heading::{occasion, players};
#[cfg(feature = "os")]
pub use puzzles::{Puzzle, PuzzleFiles, PuzzleFinder};
#[cfg(feature = "os")]
pub use review::Outputs;
pub use review::{Analyst, MoveNote, Review, Summary};
pub use words::Language;
