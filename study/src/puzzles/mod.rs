//! Exercises from games: positions in which exactly one move wins or saves the game. A
//! [`PuzzleFinder`] gives each [`Puzzle`], and [`PuzzleFiles`] writes them as PDN and as a sheet.

mod files;
mod finder;
mod goal;
mod puzzle;
mod sheet;

pub use files::PuzzleFiles;
pub use finder::PuzzleFinder;
pub use puzzle::Puzzle;
