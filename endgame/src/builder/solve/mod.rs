//! Solves a pair of tables by retrograde analysis.
//!
//! A slice is all the positions with one placement of the men, with either side to move. Only king
//! moves stay inside it. Every other move is an exit, and leads to something that is solved
//! already: a capture or a crowning to another table, and a man's step to the next level.
//!
//! The positions of one side to move form a grid, with the mover's kings down and the opponent's
//! across. A move does much the same to a whole row or column, so 32 positions are worked on at
//! once.
//!
//! | File | Its job |
//! |---|---|
//! | `pair_solver.rs` | Goes through the levels, keeping two in memory |
//! | `levels.rs` | Orders the slices |
//! | `slice.rs`, `replies.rs` | Pass values back over king moves until nothing changes |
//! | `exits.rs` | Values the moves that leave a slice |
//! | `captures.rs`, `capture_values.rs` | List and value the captures of many positions at once |
//! | `finished.rs` | Reads other tables back, through a cache |
//! | `grid.rs`, `rows.rs`, `king_sets.rs`, `cell.rs` | How positions and values lie in memory |
//! | `memory.rs` | How much memory all that takes |

mod capture_values;
mod captures;
mod cell;
mod exits;
mod finished;
mod grid;
mod king_sets;
mod levels;
mod memory;
mod pair_solver;
mod replies;
mod rows;
mod slice;

pub(super) use cell::Cell;
pub(super) use memory::Footprint;
pub(super) use pair_solver::{SolvedLevel, Task, solve};
