//! Cuts the cycles out of the proof of a win.
//!
//! To a prover, a position that comes back with higher counts is a new node, so a line of its proof
//! may repeat itself. But what wins with higher counts wins with lower ones too. If each position
//! takes the quickest of those wins, coming back to it can never be the way on.

use std::cell::RefCell;
use std::sync::atomic::AtomicUsize;

use damka_board::raw::Counters;
use damka_board::{Move, Position};

use crate::checker::Proof;
use crate::failure::Failure;
use crate::memory::Reservation;

struct Choice {
    position_key: u64,
    counters: Counters,
    mv: Move,
    plies: u16,
}

/// What `check` says of `proof` with its cycles cut out. `proof` gives the claimant's move, and the
/// plies in which that wins.
pub(crate) fn check_without_cycles<T>(
    proof: impl Fn(&Position, Counters) -> Option<(Move, u16)>,
    free_bytes: &AtomicUsize,
    check: impl Fn(Proof) -> Result<T, Failure>,
) -> Result<T, Failure> {
    // The checker asks for every move of the proof before it looks for repetitions.
    let recorded = RefCell::new((Vec::new(), Reservation::new(free_bytes)));
    let outcome = check(&|position, counters| {
        let (mv, plies) = proof(position, counters)?;
        let (choices, memory) = &mut *recorded.borrow_mut();
        memory.push(choices, Choice { position_key: position.key(), counters, mv, plies }).ok()?;
        Some(mv)
    });
    match outcome {
        Err(Failure::Repeats) => {}
        Err(Failure::NoMove) => return Err(Failure::OutOfMemory),
        other => return other,
    }

    let (mut choices, _memory) = recorded.into_inner();
    choices.sort_unstable_by_key(|choice| (choice.position_key, choice.plies));
    check(&|position, counters| {
        let key = position.key();
        let first = choices.partition_point(|choice| choice.position_key < key);
        let mut own = choices[first..].iter().take_while(|choice| choice.position_key == key);
        Some(own.find(|choice| is_no_lower(choice.counters, counters))?.mv)
    })
}

fn is_no_lower(counters: Counters, other: Counters) -> bool {
    let [counts, others] = [counters, other].map(|counters| counters.packed().to_le_bytes());
    counts.into_iter().zip(others).all(|(count, other)| count >= other)
}
