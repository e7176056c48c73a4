//! Looks for proofs, by a depth-first proof-number search of an AND/OR graph that all threads share.
//!
//! A node's proof number is its *cost*, a guess at the nodes that its proof still needs. A leaf's
//! comes from a network. At an OR node, where the claimant moves, it is the least of the children's,
//! and at an AND node it is their sum. A thread stays in a node until that is settled, or has
//! become so dear that another move higher up is the better try.
//!
//! When the graph is full, it is *collected*: the largest proved nodes are checked, written to the
//! certificate and kept as *lemmas*, and what lies under them is forgotten.

mod assess;
mod audit;
mod busy;
mod certify;
mod child;
mod collect;
mod dive;
mod estimate;
mod frame;
mod pending;
mod search;
mod task;

pub(crate) use audit::Allowance;
pub(crate) use child::{Child, list_moves};
pub(crate) use search::{Diver, Prover};
pub(crate) use task::{Log, Task};
