//! The checker's walks over the proofs of a win and of a draw.

use std::collections::HashMap;

use damka_board::raw::{Bitboard, Counters};
use damka_board::{Color, Move, Position, Status, Variant, with_rules};
use damka_endgame::{Outcome, Verdict};

use crate::budget::Spend;
use crate::claim::{Aim, Claim};
use crate::context::Context;
use crate::failure::Failure;
use crate::memory::Reservation;
use crate::value::outcome_if_over;

/// The longest line of a win that is followed, which bounds the stack.
const MOST_PLIES: u16 = 1000;

/// Gives the claimant's move.
pub(crate) type Proof<'a> = &'a dyn Fn(&Position, Counters) -> Option<Move>;

#[derive(Clone, Copy)]
pub(super) struct State {
    pub(super) position: Position,
    pub(super) counters: Counters,
}

/// A whole state in few bytes.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Packed {
    pub(super) squares: [u32; 3],
    pub(super) turn: Color,
    pub(super) counters: Counters,
}

impl State {
    pub(super) fn packed(&self) -> Packed {
        let Self { position, counters } = *self;
        let squares = [position.own(), position.opponent(), position.kings()].map(Bitboard::dense);
        Packed { squares, turn: position.turn(), counters }
    }
}

impl Packed {
    pub(super) fn state(&self) -> State {
        let Self { squares, turn, counters } = *self;
        let [own, opponent, kings] = squares.map(Bitboard::from_dense);
        State { position: Position::from_bitboards(own, opponent, kings, turn), counters }
    }
}

pub(super) struct Checker<'a> {
    pub(super) context: &'a Context<'a>,
    pub(super) variant: Variant,
    pub(super) claim: Claim,
    pub(super) proof: Proof<'a>,
    pub(super) repeated: Vec<Position>,
    /// The states that have been met, each with the plies to the win if one is claimed.
    pub(super) seen: HashMap<Packed, u16>,
    pub(super) memory: Reservation<'a>,
    pub(super) spend: Spend<'a>,
}

impl Checker<'_> {
    pub(super) fn check_closed_set(&mut self, root: State) -> Result<(), Failure> {
        let mut unvisited = vec![root];
        while let Some(state) = unvisited.pop() {
            for mv in self.moves(&state)? {
                let next = self.after(&state, mv);
                let by_tables = || self.context.table_outcome(&next.position);
                if let Some(outcome) = self.by_rules(&next).or_else(by_tables) {
                    self.require(outcome, &next)?;
                } else if !self.seen.contains_key(&next.packed()) {
                    self.memory.insert(&mut self.seen, next.packed(), 0)?;
                    self.memory.push(&mut unvisited, next)?;
                }
            }
        }
        Ok(())
    }

    pub(super) fn longest_line(&mut self, mut state: State) -> Result<Vec<Move>, Failure> {
        let mut line = Vec::new();
        loop {
            let (mv, plies) = self.longest_move(&state, 0)?;
            line.push(mv);
            state = self.after(&state, mv);
            if plies == 1 || self.context.has_distance_for(&state.position) {
                return Ok(line);
            }
        }
    }

    /// The move after which the win takes longest, and the plies to it.
    fn longest_move(&mut self, state: &State, ply: u16) -> Result<(Move, u16), Failure> {
        let mut longest = None;
        for mv in self.moves(state)? {
            let plies = 1 + self.plies_to_win(&self.after(state, mv), ply + 1)?;
            if longest.is_none_or(|(_, most)| plies > most) {
                longest = Some((mv, plies));
            }
        }
        longest.ok_or(Failure::NoMove)
    }

    /// The counts rise along a line that runs in a circle, so it ends at the limit on king moves.
    fn plies_to_win(&mut self, state: &State, ply: u16) -> Result<u16, Failure> {
        if let Some(outcome) = self.by_rules(state) {
            return self.require(outcome, state).map(|()| 0);
        }
        if let Some(&plies) = self.seen.get(&state.packed()) {
            return Ok(plies);
        }
        if ply == MOST_PLIES {
            return Err(Failure::TooLong);
        }
        let plies = if self.context.has_distance_for(&state.position) {
            self.plies_by_tables(state)?
        } else {
            self.longest_move(state, ply)?.1
        };
        self.memory.insert(&mut self.seen, state.packed(), plies)?;
        Ok(plies)
    }

    fn plies_by_tables(&self, state: &State) -> Result<u16, Failure> {
        match self.context.limited_verdict(&state.position, self.spend) {
            Some(verdict @ (Verdict::Win(plies) | Verdict::Loss(plies))) => {
                self.require(verdict.outcome(), state).map(|()| plies)
            }
            None if !(self.spend)(0) => Err(Failure::Stopped),
            Some(Verdict::Draw) | None => Err(Failure::SpoiledInTables),
        }
    }

    /// The proof's move for the claimant, and every move for the opponent.
    pub(super) fn moves(&self, state: &State) -> Result<Vec<Move>, Failure> {
        if !(self.spend)(1) {
            return Err(Failure::Stopped);
        }
        let legal_moves = state.position.legal_moves(self.variant);
        if state.position.turn() != self.claim.side {
            return Ok(legal_moves);
        }
        let mv = (self.proof)(&state.position, state.counters).ok_or(Failure::NoMove)?;
        if legal_moves.contains(&mv) { Ok(vec![mv]) } else { Err(Failure::IllegalMove) }
    }

    pub(super) fn after(&self, state: &State, mv: Move) -> State {
        let position = state.position.after(mv);
        let mut counters = state.counters;
        if self.claim.aim != Aim::Hold {
            counters =
                with_rules!(self.variant, R => counters.after::<R>(&state.position, mv, &position));
        }
        State { position, counters }
    }

    /// The outcome for the side to move, if the game is over.
    fn by_rules(&self, State { position, counters }: &State) -> Option<Outcome> {
        let is_repetition = self.repeated.contains(position);
        let status =
            with_rules!(self.variant, R => Status::of::<R>(position, *counters, is_repetition));
        outcome_if_over(status, position)
    }

    fn require(&self, outcome: Outcome, state: &State) -> Result<(), Failure> {
        let claimants = if state.position.turn() == self.claim.side { outcome } else { -outcome };
        let claimed = if self.claim.aim == Aim::Win { Outcome::Win } else { Outcome::Draw };
        if claimants >= claimed { Ok(()) } else { Err(Failure::FallsShort) }
    }
}
