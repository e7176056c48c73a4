//! Solves a pair of tables by retrograde analysis.
//!
//! A slice is all the positions with one placement of the men, with either side to move. Only king
//! moves stay inside it. Every other move is an exit, and leads to something that is solved
//! already: a capture or a crowning to another table, and a man's step to the next level.
//!
//! The positions of one side to move form a grid, with the mover's kings down and the opponent's
//! across. A move does much the same to a whole row or column, so 32 positions are worked on at
//! once.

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
mod unpack;

pub(super) use cell::Cell;
pub(super) use grid::list_positions;
pub(super) use memory::Footprint;
pub(super) use pair_solver::{SolvedLevel, solve};
