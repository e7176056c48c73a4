//! Marks a game's mistakes and only moves. An [`Analyst`] searches a game and gives a [`Review`],
//! which [`Outputs`] writes as PDN and HTML.
//!
//! | File | Job |
//! |---|---|
//! | `hindsight.rs` | What each position is worth, given all that was found later in the game |
//! | `analyst.rs` | Which searches are made |
//! | `judgement.rs`, `mark.rs` | What each move gave away |
//! | `reviewed_game.rs`, `summary.rs` | A whole game, and how each side did |
//! | `notes.rs` | The remarks, and the annotated PDN |
//! | `move_note.rs` | The same for each move, for the board |
//! | `page.rs`, `move_text.rs`, `graph.rs`, `link.rs` | The page |
//! | `outputs.rs` | Naming and writing the files |

mod analyst;
mod graph;
mod hindsight;
mod judgement;
mod link;
mod mark;
mod move_note;
mod move_text;
mod notes;
#[cfg(feature = "os")]
mod outputs;
mod page;
mod reviewed_game;
mod summary;

pub use analyst::Analyst;
pub use move_note::MoveNote;
#[cfg(feature = "os")]
pub use outputs::Outputs;
pub use reviewed_game::Review;
pub use summary::Summary;
