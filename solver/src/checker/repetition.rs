//! Finds a line of a win in which a position stands for the third time.
//!
//! The checker walks on from each state only once, whatever line leads to it, so that walk cannot
//! tell. But each time that a position comes back, it is another state with higher counts. So only
//! the positions with enough such states need a second walk, which counts them.

use std::collections::HashMap;

use damka_board::{Game, Position};

use super::walk::{Checker, Packed, State};
use crate::failure::Failure;
use crate::memory::Reservation;

const DRAWING_OCCURRENCES: usize = 3;
/// Both sides have to move there and back.
const SHORTEST_CYCLE: u16 = 4;

/// A state of the proof, with the plies to the win.
type Seen<'a> = (&'a Packed, &'a u16);

/// `checker` must have seen all the states of the proof.
pub(super) fn check(checker: &Checker, game: &Game) -> Result<(), Failure> {
    let mut memory = Reservation::new(&checker.context.checkers_free_bytes);
    let mut states: Vec<Seen> = Vec::new();
    for seen in checker.seen.iter().filter(|(packed, _)| can_recur(&packed.state().position)) {
        memory.push(&mut states, seen)?;
    }
    states.sort_unstable_by_key(|(Packed { squares, turn, counters }, _)| {
        (*squares, *turn as u8, counters.king_plies, counters.packed())
    });

    let past = [game.repeatable(), &[*game.position()]].concat();
    let position_of = |(packed, _): &Seen| packed.state().position;
    for group in states.chunk_by(|one, other| position_of(one) == position_of(other)) {
        let position = position_of(&group[0]);
        let so_far = past.iter().filter(|&&earlier| earlier == position).count();
        if so_far + longest_chain(group) < DRAWING_OCCURRENCES {
            continue;
        }
        let mut count = Count {
            checker,
            position,
            most_king_plies: group[group.len() - 1].0.counters.king_plies,
            least_plies: group.iter().map(|&(_, &plies)| plies).min().unwrap_or(0),
            known: HashMap::new(),
            memory: Reservation::new(&checker.context.checkers_free_bytes),
        };
        for (packed, _) in group {
            let to_come = count.occurrences_from(&packed.state())?;
            if so_far + usize::from(to_come) >= DRAWING_OCCURRENCES {
                return Err(Failure::Repeats);
            }
        }
    }
    Ok(())
}

/// A man never moves back, so each side needs a king.
fn can_recur(position: &Position) -> bool {
    position.kings().intersects(position.own()) && position.kings().intersects(position.opponent())
}

/// The most states of `group` that could lie on one line, to judge by their numbers alone. Each ply
/// adds one to the king moves, and brings the win at least one nearer.
fn longest_chain(group: &[Seen]) -> usize {
    let may_lead_to = |(earlier, &earlier_plies): Seen, (later, &later_plies): Seen| {
        let between = u16::from(later.counters.king_plies - earlier.counters.king_plies);
        between >= SHORTEST_CYCLE && later_plies + between <= earlier_plies
    };
    let mut lengths: Vec<usize> = Vec::new();
    for &later in group {
        let chains =
            group.iter().zip(&lengths).filter(|&(&earlier, _)| may_lead_to(earlier, later));
        lengths.push(1 + chains.map(|(_, &length)| length).max().unwrap_or(0));
    }
    lengths.into_iter().max().unwrap_or(0)
}

/// A walk along the king moves of the proof that counts one position.
struct Count<'a> {
    checker: &'a Checker<'a>,
    position: Position,
    /// Past either of these, the position has no state.
    most_king_plies: u8,
    least_plies: u16,
    known: HashMap<Packed, u8>,
    memory: Reservation<'a>,
}

impl Count<'_> {
    /// The most on any line that starts with `state`.
    fn occurrences_from(&mut self, state: &State) -> Result<u8, Failure> {
        if let Some(&occurrences) = self.known.get(&state.packed()) {
            return Ok(occurrences);
        }
        let mut later = 0;
        for mv in self.checker.moves(state)? {
            let next = self.checker.after(state, mv);
            let plies = self.checker.seen.get(&next.packed());
            if (1..=self.most_king_plies).contains(&next.counters.king_plies)
                && plies.is_some_and(|&plies| plies >= self.least_plies)
            {
                later = later.max(self.occurrences_from(&next)?);
            }
        }
        let occurrences = later + u8::from(state.position == self.position);
        self.memory.insert(&mut self.known, state.packed(), occurrences)?;
        Ok(occurrences)
    }
}
