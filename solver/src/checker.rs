//! Checks a proof by playing it out against every reply. It trusts the move generator and the
//! endgame tables, and nothing of the provers: to it, a proof is a function that names a move.
//!
//! A win is accepted if every line ends in one before a draw rule applies.
//!
//! A draw is accepted if the positions that can be reached form a closed set with no loss in it.

mod repetition;

use std::collections::{HashMap, HashSet};

use damka_board::raw::{Bitboard, Counters};
use damka_board::{Color, Game, Move, Position, Variant, with_rules};
use damka_endgame::{Outcome, Verdict};

use crate::budget::Spend;
use crate::claim::{Aim, Claim};
use crate::ground::Ground;
use crate::memory::Share;

/// The longest line of a win that is followed, which bounds the stack.
const MOST_PLIES: u16 = 1000;

/// Gives the claimant's move.
pub(crate) type Proof<'a> = &'a dyn Fn(&Position, Counters) -> Option<Move>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Refusal {
    NoMove,
    IllegalMove,
    /// A line ends in less than is claimed.
    FallsShort,
    /// A line of a win has a position for the third time.
    Repeats,
    /// A line ends in a table win that is not shown to survive the move limits.
    SpoiledInTables,
    TooLong,
    OutOfMemory,
    Stopped,
}

impl Refusal {
    /// What is wrong with the proof. `None` if it only could not be checked to its end.
    pub(crate) fn fault(self) -> Option<&'static str> {
        match self {
            Self::NoMove => Some("it lacks a move"),
            Self::IllegalMove => Some("it has an illegal move"),
            Self::FallsShort => Some("a line ends in less than that"),
            Self::Repeats => Some("a line is drawn by repetition"),
            Self::SpoiledInTables | Self::TooLong | Self::OutOfMemory | Self::Stopped => None,
        }
    }
}

#[derive(Clone, Copy)]
struct State {
    position: Position,
    counters: Counters,
}

/// A whole state in few bytes.
#[derive(PartialEq, Eq, Hash)]
struct Packed([u32; 3], Color, Counters);

impl State {
    fn packed(&self) -> Packed {
        let position = &self.position;
        let squares = [position.own(), position.opponent(), position.kings()];
        Packed(squares.map(|squares| squares.dense()), position.turn(), self.counters)
    }
}

impl Packed {
    fn state(&self) -> State {
        let Self(squares, turn, counters) = *self;
        let [own, opponent, kings] = squares.map(Bitboard::from_dense);
        State { position: Position::from_bitboards(own, opponent, kings, turn), counters }
    }
}

struct Checker<'a> {
    ground: &'a Ground<'a>,
    variant: Variant,
    claim: Claim,
    proof: Proof<'a>,
    repeated: HashSet<Position>,
    /// The states that have been met, each with the plies to the win if one is claimed.
    seen: HashMap<Packed, u16>,
    memory: Share<'a>,
    spend: Spend<'a>,
}

/// Gives the longest line of a win, as far as the tables. For a draw it gives the claimant's move,
/// if it is to move. `game` must be in play.
pub(crate) fn check(
    ground: &Ground,
    game: &Game,
    claim: Claim,
    proof: Proof,
    spend: Spend,
) -> Result<Vec<Move>, Refusal> {
    let mut checker = Checker {
        ground,
        variant: game.variant(),
        claim,
        proof,
        repeated: game.repeated_positions().into_iter().collect(),
        seen: HashMap::new(),
        memory: ground.checkers_memory.nothing_yet(),
        spend,
    };
    let counters = if claim.aim.counts_limits() { game.counters() } else { Counters::default() };
    let root = State { position: *game.position(), counters };
    if claim.aim == Aim::Win {
        let line = checker.longest_line(root)?;
        return checker.check_repetitions(game).map(|()| line);
    }
    checker.check_closed_set(root)?;
    if root.position.turn() == claim.side { checker.moves(&root) } else { Ok(Vec::new()) }
}

impl Checker<'_> {
    fn check_closed_set(&mut self, root: State) -> Result<(), Refusal> {
        let mut unvisited = vec![root];
        while let Some(state) = unvisited.pop() {
            for mv in self.moves(&state)? {
                let next = self.after(&state, mv);
                let by_tables = || self.ground.tables_for(&next.position)?.outcome(&next.position);
                if let Some(outcome) = self.by_rules(&next).or_else(by_tables) {
                    self.require(outcome, &next)?;
                } else if !self.seen.contains_key(&next.packed()) {
                    self.remember(&next, 0)?;
                    if !self.memory.makes_room_in_list(&mut unvisited) {
                        return Err(Refusal::OutOfMemory);
                    }
                    unvisited.push(next);
                }
            }
        }
        Ok(())
    }

    fn longest_line(&mut self, mut state: State) -> Result<Vec<Move>, Refusal> {
        let mut line = Vec::new();
        loop {
            let (mv, plies) = self.longest_move(&state, 0)?;
            line.push(mv);
            state = self.after(&state, mv);
            if plies == 1 || self.ground.has_distance_for(&state.position) {
                return Ok(line);
            }
        }
    }

    /// The move after which the win takes longest, and the plies to it.
    fn longest_move(&mut self, state: &State, ply: u16) -> Result<(Move, u16), Refusal> {
        let mut longest = None;
        for mv in self.moves(state)? {
            let plies = 1 + self.plies_to_win(&self.after(state, mv), ply + 1)?;
            if longest.is_none_or(|(_, most)| plies > most) {
                longest = Some((mv, plies));
            }
        }
        longest.ok_or(Refusal::NoMove)
    }

    /// The counts rise along a line that runs in a circle, so it ends at the limit on king moves.
    fn plies_to_win(&mut self, state: &State, ply: u16) -> Result<u16, Refusal> {
        if let Some(outcome) = self.by_rules(state) {
            return self.require(outcome, state).map(|()| 0);
        }
        if let Some(&plies) = self.seen.get(&state.packed()) {
            return Ok(plies);
        }
        if ply == MOST_PLIES {
            return Err(Refusal::TooLong);
        }
        let plies = if self.ground.has_distance_for(&state.position) {
            self.plies_by_tables(state)?
        } else {
            self.longest_move(state, ply)?.1
        };
        self.remember(state, plies)?;
        Ok(plies)
    }

    fn plies_by_tables(&self, state: &State) -> Result<u16, Refusal> {
        match self.ground.verdict_after_capture(&state.position, self.spend) {
            Some(verdict @ (Verdict::Win(plies) | Verdict::Loss(plies))) => {
                self.require(verdict.outcome(), state).map(|()| plies)
            }
            None if !(self.spend)(0) => Err(Refusal::Stopped),
            Some(Verdict::Draw) | None => Err(Refusal::SpoiledInTables),
        }
    }

    /// The proof's move for the claimant, and every move for the opponent.
    fn moves(&self, state: &State) -> Result<Vec<Move>, Refusal> {
        if !(self.spend)(1) {
            return Err(Refusal::Stopped);
        }
        let legal_moves = state.position.legal_moves(self.variant);
        if state.position.turn() != self.claim.side {
            return Ok(legal_moves);
        }
        let mv = (self.proof)(&state.position, state.counters).ok_or(Refusal::NoMove)?;
        if legal_moves.contains(&mv) { Ok(vec![mv]) } else { Err(Refusal::IllegalMove) }
    }

    fn after(&self, state: &State, mv: Move) -> State {
        let position = state.position.after(mv);
        let mut counters = state.counters;
        if self.claim.aim.counts_limits() {
            counters =
                with_rules!(self.variant, R => counters.after::<R>(&state.position, mv, &position));
        }
        State { position, counters }
    }

    /// The outcome for the side to move, if the game is over.
    fn by_rules(&self, state: &State) -> Option<Outcome> {
        if state.position.legal_moves(self.variant).is_empty() {
            return Some(Outcome::Loss);
        }
        let plies_left =
            with_rules!(self.variant, R => state.counters.plies_left::<R>(&state.position));
        (plies_left == 0 || self.repeated.contains(&state.position)).then_some(Outcome::Draw)
    }

    fn require(&self, outcome: Outcome, state: &State) -> Result<(), Refusal> {
        let claimants = if state.position.turn() == self.claim.side { outcome } else { -outcome };
        let claimed = if self.claim.aim == Aim::Win { Outcome::Win } else { Outcome::Draw };
        if claimants >= claimed { Ok(()) } else { Err(Refusal::FallsShort) }
    }

    fn remember(&mut self, state: &State, plies: u16) -> Result<(), Refusal> {
        if !self.memory.makes_room_in_map(&mut self.seen) {
            return Err(Refusal::OutOfMemory);
        }
        self.seen.insert(state.packed(), plies);
        Ok(())
    }
}

#[cfg(test)]
mod tests;
