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
//! A value follows from claims, such as that White wins or that Black never loses. The prover looks
//! for each claim's proof, which counts only once it has been played out against every reply.

// Parts of the prover serve only campaigns. The default build finds dead code.
#![cfg_attr(not(feature = "os"), allow(dead_code, unused_imports))]

mod budget;
#[cfg(feature = "os")]
mod campaign;
mod certificate;
mod claim;
mod context;
mod explain;
mod goal;
mod graph;
mod guides;
mod json;
mod line;
mod pool;
mod portfolio;
mod prover;
mod scheduler;
mod scout;
mod solution;
mod solver;
mod state;
mod survey;
mod table_answers;
mod value;

pub use budget::SolveLimits;
#[cfg(feature = "os")]
pub use campaign::{Campaign, CampaignLimits, CampaignStatus, Estimate, Job};
pub use certificate::{Certificate, ProvedMoves, Sink};
pub use solution::{Alternative, Solution, SolveProgress, Step};
pub use solver::Solver;
pub use value::Value;

/// What training the cost networks needs.
pub mod raw {
    pub use crate::claim::{Aim, Claim};
    pub use crate::guides::{COST_SCALE, CostNetwork, Guides, learnt_table_pieces};
    pub use crate::survey::{Survey, Surveyor};
}
