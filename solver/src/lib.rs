//! Proves the value of a position, down to the endgame tables or the end of the game. Most programs
//! want `Player::solve` in `damka-player`, which finds the tables.
//!
//! ```
//! use damka_board::{Game, Variant};
//! use damka_solver::{SolveLimits, Solver, Value};
//!
//! let game = Game::from_fen(Variant::Russian, "W:We1,f2,b4,b6,d6,c7:BKa1,Kc1,b2,f4,e5,b8")?;
//! let solution = Solver::default().solve(&game, SolveLimits::default());
//! assert_eq!(solution.value, Value::WIN);
//! assert_eq!(solution.line_text()[0], "c7-d8");
//! # Ok::<(), damka_words::Error>(())
//! ```
//!
//! A value follows from claims, such as that White wins or that Black never loses. A prover looks
//! for each claim's proof, and the checker has to accept that before it counts.

mod budget;
mod checker;
mod claim;
mod context;
mod cycles;
mod explain;
mod failure;
mod json;
mod memory;
mod portfolio;
mod prover;
mod scheduler;
mod shorten;
mod solution;
mod solver;
mod value;

pub use budget::SolveLimits;
pub use solution::{Alternative, Solution, SolveProgress, Step};
pub use solver::Solver;
pub use value::Value;
