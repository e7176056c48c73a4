//! Marks a game's mistakes and only moves, and shows them as PDN, as a page or move by move.

mod annotated;
mod graph;
mod judgement;
mod mark;
mod move_note;
mod move_text;
mod page;
mod reviewed_game;
mod search;
mod values;

pub use move_note::MoveNote;
pub use reviewed_game::Review;
