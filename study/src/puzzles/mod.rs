//! Exercises from games: positions in which exactly one move wins or saves the game.

mod finder;
mod puzzle;
mod sheet;

pub use finder::PuzzleFinder;
pub use puzzle::Puzzle;
pub use sheet::puzzle_sheet;
