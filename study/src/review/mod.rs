//! Marks a game's mistakes and only moves. [`Analyst::review`](crate::Analyst::review) gives a
//! [`Review`], which can be had as PDN, as a part of a page, or as a note for each move.

mod annotated;
mod graph;
mod judgement;
mod link;
mod mark;
mod move_note;
mod move_text;
mod page;
mod reviewed_game;
mod search;
mod values;

pub use move_note::MoveNote;
pub use reviewed_game::Review;
