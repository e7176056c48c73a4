//! What the states of a proof say about the moves of a game, whose counts and repetitions may differ.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use damka_board::raw::Rules;
use damka_board::{Game, Move, Position, with_rules};
use damka_endgame::{BlockCache, Outcome, ProofNode, Tables};
use damka_words::{Result, ensure};

use crate::claim::{Aim, Claim};
use crate::goal::{Goal, Ruling, after_lone_capture, stage};
use crate::state::State;
use crate::value::Value;

/// What a certificate proves of a game's moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ProvedMoves {
    /// For the side to move.
    pub value: Value,
    /// The moves of which anything is proved, with their values for the side that plays them.
    pub moves: Vec<(Move, Value)>,
    /// The moves that are proved not to lose, unless one wins. It then has just one, since a free
    /// choice among wins might never make progress.
    pub playable: Vec<Move>,
}

/// Why a claim holds after a move. A winner that always takes the greatest cannot go in circles.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Reason {
    /// The proof has the position with so many king moves counted. Its moves lead to higher counts.
    Counted(u8),
    /// The proof has it, and no earlier position can come again.
    Irreversible,
    /// By the rules or the tables, in so many plies.
    Ended(Reverse<u16>),
}

/// The states in which a part's claim holds. Each stage is sorted by itself, so that a stop never
/// waits for one long sort.
#[derive(Default)]
pub(super) struct ProvedStates(BTreeMap<usize, Vec<State>>);

impl ProvedStates {
    pub(super) fn add(&mut self, states: &[State]) {
        for &state in states {
            self.0.entry(stage(&state.node().position)).or_default().push(state);
        }
    }

    pub(super) fn sorted(mut self, should_stop: &dyn Fn() -> bool) -> Result<Self> {
        for states in self.0.values_mut() {
            ensure!(!should_stop(), Interrupted);
            // This sort merges the rounds, which are sorted already.
            states.sort();
            states.shrink_to_fit();
        }
        Ok(self)
    }

    fn at(&self, position: Position) -> impl Iterator<Item = State> {
        let states = self.0.get(&stage(&position)).map_or(&[][..], Vec::as_slice);
        let first = states.partition_point(|&state| state < State::of_position(position));
        states[first..].iter().copied().take_while(move |state| state.node().position == position)
    }
}

impl ProvedMoves {
    /// [`Value::UNKNOWN`] if nothing is proved of `mv`.
    pub fn value_of(&self, mv: Move) -> Value {
        self.moves.iter().find(|&&(proved, _)| proved == mv).map_or(Value::UNKNOWN, |&(_, it)| it)
    }

    /// Each claim comes with parts of its proof, which is for a game that has had `repeated` twice.
    pub(super) fn find<'a>(
        game: &Game,
        tables: Option<&Tables>,
        repeated: &[Position],
        proofs: impl Iterator<Item = (Claim, Vec<&'a ProvedStates>)>,
    ) -> Option<Self> {
        let legal = game.legal_moves();
        let mut moves = Vec::from_iter(legal.iter().map(|&mv| (mv, Value::UNKNOWN)));
        let mut wins = Vec::new();
        let now_repeated = &game.repeated_positions();
        for (claim, parts) in proofs {
            let finder = Finder { goal: Goal::new(claim, tables, now_repeated), parts, repeated };
            let claimed = claim.value_for(game.position().turn());
            let reasons =
                with_rules!(game.variant(), R => finder.reasons::<R>(claim.root(game), &legal));
            for ((mv, value), reason) in moves.iter_mut().zip(reasons) {
                let Some(reason) = reason else { continue };
                *value = value.and(claimed);
                wins.extend((claimed == Value::WIN).then_some((reason, *mv)));
            }
        }
        let best = |bound: fn(&Value) -> Outcome| {
            moves.iter().map(|(_, it)| bound(it)).fold(Outcome::Loss, Outcome::max)
        };
        let value = Value { at_least: best(|it| it.at_least), at_most: best(|it| it.at_most) };
        moves.retain(|&(_, value)| value != Value::UNKNOWN);
        let playable = match wins.into_iter().max_by_key(|&(reason, _)| reason) {
            Some((_, mv)) => vec![mv],
            None => moves
                .iter()
                .filter(|(_, it)| it.at_least == Outcome::Draw)
                .map(|&(mv, _)| mv)
                .collect(),
        };
        (!moves.is_empty()).then_some(Self { value, moves, playable })
    }
}

struct Finder<'a> {
    /// With the game's repeated positions.
    goal: Goal<'a>,
    parts: Vec<&'a ProvedStates>,
    /// The proof's.
    repeated: &'a [Position],
}

impl Finder<'_> {
    /// One for each of `moves`. There are none outside the proof, where the rules and the tables
    /// would speak of some moves, and make those look like the only safe ones.
    fn reasons<R: Rules>(&self, node: ProofNode, moves: &[Move]) -> Vec<Option<Reason>> {
        let children = moves.iter().map(|&mv| self.goal.claim.child::<R>(&node, mv));
        if !children.clone().chain([node]).any(|it| self.is_in_proof::<R>(it)) {
            return Vec::new();
        }
        let cache = &mut BlockCache::default();
        children.map(|child| self.reason::<R>(child, cache)).collect()
    }

    fn is_in_proof<R: Rules>(&self, node: ProofNode) -> bool {
        self.state_for(&node).is_some()
            || after_lone_capture::<R>(self.goal.claim, &node)
                .is_some_and(|next| self.is_in_proof::<R>(next))
    }

    fn reason<R: Rules>(&self, node: ProofNode, cache: &mut BlockCache) -> Option<Reason> {
        if self.goal.by_rules::<R>(&node) == Some(Ruling::Fails) {
            return None;
        }
        // A loss by the tables is not the last word, since a draw rule may save the claimant.
        if let Ruling::Holds { plies } = self.goal.ruling::<R>(&node, cache) {
            return Some(Reason::Ended(Reverse(plies)));
        }
        match self.state_for(&node) {
            Some(_) if node.counters.king_plies == 0 => Some(Reason::Irreversible),
            Some(state) => Some(Reason::Counted(state.node().counters.king_plies)),
            None => {
                let next = after_lone_capture::<R>(self.goal.claim, &node)?;
                self.reason::<R>(next, cache).map(|_| Reason::Irreversible)
            }
        }
    }

    fn states_at(&self, position: Position) -> impl Iterator<Item = State> {
        self.parts.iter().flat_map(move |part| part.at(position))
    }

    /// Of the states whose proof serves for `node`, the one with the most king moves counted.
    fn state_for(&self, node: &ProofNode) -> Option<State> {
        let states = self.states_at(node.position);
        states.filter(|&it| covers(self.goal.claim, it, node) && !self.history_spoils(it)).max()
    }

    /// A repetition that only the game has may spoil a win, and one that only the proof has a draw.
    fn history_spoils(&self, state: State) -> bool {
        let node = state.node();
        let is_win = self.goal.claim.aim == Aim::Win;
        let (harmful, shared) = match is_win {
            true => (self.goal.repeated, self.repeated),
            false => (self.repeated, self.goal.repeated),
        };
        let mut unshared = harmful.iter().filter(|it| !shared.contains(it));
        unshared.any(|&it| {
            stage(&it) <= stage(&node.position) && (!is_win || self.win_may_reach(it, &node))
        })
    }

    /// Whether king moves may lead the proof from `node` to `position`. Each raises the counts, but
    /// the lines that go on in the tables are not listed.
    fn win_may_reach(&self, position: Position, node: &ProofNode) -> bool {
        let [king_plies, material_plies, ..] = counts(node);
        let is_later = |state: State| {
            let [kings, material, ..] = counts(&state.node());
            kings > king_plies && material >= material_plies
        };
        position.piece_count() <= self.goal.table_pieces || self.states_at(position).any(is_later)
    }
}

/// Whether the proof of `state` serves for `node`, which has the same position. Higher counts can
/// only harm a winner.
pub(super) fn covers(claim: Claim, state: State, node: &ProofNode) -> bool {
    let mut pairs = counts(&state.node()).into_iter().zip(counts(node));
    pairs.all(|(proved, real)| if claim.aim == Aim::Win { proved >= real } else { proved <= real })
}

/// Of king moves, of unchanged material, and of the long diagonal.
fn counts(node: &ProofNode) -> [u8; 4] {
    node.counters.packed().to_le_bytes()
}
