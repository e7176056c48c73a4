//! Solves every position of up to four kings under the draw rules, one ply of depth at a time. It
//! has the limits written out for itself, and uses no tables.

use std::collections::HashMap;

use damka_board::raw::Bitboard;
use damka_board::{Color, Game, Position, Square, Status, Variant};
use damka_endgame::Outcome;

const MOST_KINGS: u32 = 4;
const DIAGONAL_PLIES: u8 = 10;

/// Kings move alike for both colours, so it does not matter which is to move.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct State {
    own: u32,
    opponent: u32,
    /// The plies for which a lone king has held the long diagonal.
    held: u8,
}

impl State {
    fn of(position: &Position) -> Self {
        Self { own: position.own().dense(), opponent: position.opponent().dense(), held: 0 }
    }

    fn position(self) -> Position {
        let own = Bitboard::from_dense(self.own);
        let opponent = Bitboard::from_dense(self.opponent);
        Position::from_bitboards(own, opponent, own | opponent, Color::White)
    }

    fn kings(self) -> u32 {
        (self.own | self.opponent).count_ones()
    }

    fn is_three_against_one(self) -> bool {
        self.kings() == 4 && self.own.count_ones() != 2
    }
}

/// A win or a loss, and the plies that it needs until the next capture.
#[derive(Clone, Copy)]
struct Decision {
    outcome: Outcome,
    plies: usize,
}

#[derive(Clone, Copy)]
enum Successor {
    Quiet(u32),
    AfterCapture(Outcome),
}

pub(crate) struct BruteForce {
    variant: Variant,
    /// The squares of the long diagonal, if the variant has a rule about it.
    diagonal: u32,
    decisions: HashMap<State, Decision>,
}

impl BruteForce {
    pub(crate) fn new(variant: Variant) -> Self {
        let squares = (0..8).filter_map(|step| Square::from_coordinates(step, step));
        let diagonal = match variant {
            Variant::Russian | Variant::Brazilian => {
                squares.map(|square| Bitboard::of(square).dense()).sum()
            }
            Variant::Pool | Variant::English => 0,
        };
        let mut solver = Self { variant, diagonal, decisions: HashMap::new() };
        for kings in 2..=MOST_KINGS {
            solver.solve(kings);
        }
        solver
    }

    /// The plies without a capture that draw this position's ending.
    pub(crate) fn limit(&self, position: &Position) -> usize {
        let state = State::of(position);
        match self.variant {
            Variant::Russian | Variant::Brazilian if state.kings() <= 3 => 10,
            Variant::Russian | Variant::Brazilian => 30,
            Variant::Pool if state.is_three_against_one() => 26,
            Variant::Pool => 60,
            Variant::English => 80,
        }
    }

    /// The result for the side to move, if no position could be drawn by repetition.
    pub(crate) fn outcome(&self, game: &Game) -> Outcome {
        let mut state = State::of(&game.positions()[0]);
        let mut plies = 0;
        for position in &game.positions()[1..] {
            let next = self.after(state, position);
            plies = if next.kings() < state.kings() { 0 } else { plies + 1 };
            state = next;
        }
        self.outcome_after(state, plies)
    }

    /// The same with repetitions, by playing out every line. That is slow unless a limit is near.
    pub(crate) fn outcome_with_repetitions(&self, game: &mut Game) -> Outcome {
        let outcome = self.outcome(game);
        match game.status() {
            Status::Won(_) => return Outcome::Loss,
            Status::Drawn(_) => return Outcome::Draw,
            Status::Playing => {}
        }
        // A repetition can only turn a result into a draw, and a capture leaves the past behind.
        let has_captured = game.moves().last().is_some_and(|mv| mv.is_capture());
        if outcome == Outcome::Draw || has_captured {
            return outcome;
        }
        let mut best = Outcome::Loss;
        for mv in game.legal_moves() {
            game.play(mv).unwrap();
            if -self.outcome(game) == outcome {
                best = best.max(-self.outcome_with_repetitions(game));
            }
            game.undo();
            if best == Outcome::Win {
                break;
            }
        }
        best
    }

    fn outcome_after(&self, state: State, plies: usize) -> Outcome {
        if state.own == 0 {
            return Outcome::Loss;
        }
        match self.decisions.get(&state) {
            Some(decision) if plies + decision.plies <= self.limit(&state.position()) => {
                decision.outcome
            }
            _ => Outcome::Draw,
        }
    }

    fn holds_diagonal(&self, state: State) -> bool {
        let lone_king = if state.own.count_ones() == 1 { state.own } else { state.opponent };
        state.is_three_against_one() && (state.own | state.opponent) & self.diagonal == lone_king
    }

    fn after(&self, state: State, position: &Position) -> State {
        let mut next = State::of(position);
        if self.holds_diagonal(state) && self.holds_diagonal(next) {
            next.held = state.held + 1;
        }
        next
    }

    fn states(&self, kings: u32) -> Vec<State> {
        let mut states = Vec::new();
        for occupied in sets_of(kings, u32::BITS) {
            // This steps through the subsets of `occupied` but for itself and the empty one.
            let mut own = (occupied - 1) & occupied;
            while own != 0 {
                let state = State { own, opponent: occupied - own, held: 0 };
                let most_held = if self.holds_diagonal(state) { DIAGONAL_PLIES } else { 0 };
                states.extend((0..=most_held).map(|held| State { held, ..state }));
                own = (own - 1) & occupied;
            }
        }
        states
    }

    fn solve(&mut self, kings: u32) {
        let states = self.states(kings);
        let numbers: HashMap<State, u32> = states.iter().copied().zip(0..).collect();
        let mut outcomes = vec![Outcome::Draw; states.len()];
        let mut decided = Vec::new();
        let mut open = Vec::new();
        for (number, &state) in states.iter().enumerate() {
            if state.position().legal_moves(self.variant).is_empty() {
                decided.push((number, Outcome::Loss));
            } else if state.held < DIAGONAL_PLIES {
                open.push((number, self.successors(state, &numbers)));
            }
        }
        for plies in 0.. {
            for (number, outcome) in decided.drain(..) {
                outcomes[number] = outcome;
                self.decisions.insert(states[number], Decision { outcome, plies });
            }
            open.retain(|(number, successors)| {
                let outcome = best_outcome(successors, &outcomes);
                if outcome != Outcome::Draw {
                    decided.push((*number, outcome));
                }
                outcome == Outcome::Draw
            });
            if decided.is_empty() {
                break;
            }
        }
    }

    fn successors(&self, state: State, numbers: &HashMap<State, u32>) -> Vec<Successor> {
        let position = state.position();
        let mut successors = Vec::new();
        for mv in position.legal_moves(self.variant) {
            let next = self.after(state, &position.after(mv));
            successors.push(if mv.is_capture() {
                Successor::AfterCapture(self.outcome_after(next, 0))
            } else {
                Successor::Quiet(numbers[&next])
            });
        }
        successors
    }
}

fn best_outcome(successors: &[Successor], outcomes: &[Outcome]) -> Outcome {
    let mut best = Outcome::Loss;
    for &successor in successors {
        best = best.max(match successor {
            Successor::Quiet(number) => -outcomes[number as usize],
            Successor::AfterCapture(outcome) => -outcome,
        });
    }
    best
}

/// Every set of `size` of the lowest `bits` bits.
fn sets_of(size: u32, bits: u32) -> Vec<u32> {
    if size == 0 {
        return vec![0];
    }
    let mut sets = Vec::new();
    for highest in 0..bits {
        sets.extend(sets_of(size - 1, highest).into_iter().map(|rest| rest | 1 << highest));
    }
    sets
}
