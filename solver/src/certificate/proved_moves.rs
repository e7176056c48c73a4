//! What the states of a proof say about the moves of a game, whose counts and repetitions may differ.

use std::cmp::Reverse;

use damka_board::raw::Rules;
use damka_board::{Game, Move, Position, with_rules};
use damka_endgame::{BlockCache, Outcome, ProofNode, Tables};

use crate::claim::{Aim, Claim};
use crate::goal::{Goal, Ruling, lone_capture, stage};
use crate::state::State;
use crate::value::Value;

/// What a certificate proves of a game's moves.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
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

impl ProvedMoves {
    /// Each claim comes with the sorted states in which it holds, in a game that has had `repeated`
    /// twice.
    pub(super) fn find<'a>(
        game: &Game,
        tables: Option<&Tables>,
        repeated: &[Position],
        known: impl Iterator<Item = (Claim, &'a [State])>,
    ) -> Self {
        let mut moves =
            Vec::from_iter(game.legal_moves().into_iter().map(|mv| (mv, Value::UNKNOWN)));
        let mut wins = Vec::new();
        let (now_repeated, cache) = (&game.repeated_positions(), &mut BlockCache::default());
        for (claim, states) in known {
            let finder = Finder { goal: Goal::new(claim, tables, now_repeated), states, repeated };
            let claimed = claim.value_for(game.position().turn());
            for (mv, value) in &mut moves {
                let reason = with_rules!(game.variant(), R => finder.reason::<R>(claim.child::<R>(&claim.root(game), *mv), cache));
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
        Self { value, moves, playable }
    }
}

struct Finder<'a> {
    /// With the game's repeated positions.
    goal: Goal<'a>,
    states: &'a [State],
    /// The proof's.
    repeated: &'a [Position],
}

impl Finder<'_> {
    fn reason<R: Rules>(&self, node: ProofNode, cache: &mut BlockCache) -> Option<Reason> {
        match self.goal.ruling::<R>(&node, cache) {
            Ruling::Holds { plies } => return Some(Reason::Ended(Reverse(plies))),
            Ruling::Fails => return None,
            Ruling::UnsureWin { .. } | Ruling::Open => {}
        }
        let first = self.states.partition_point(|&state| state < State::of_position(node.position));
        let state = covering(self.goal.claim, &node, self.states[first..].iter().copied());
        match state.filter(|_| !self.history_matters(&node.position)) {
            Some(_) if node.counters.king_plies == 0 => Some(Reason::Irreversible),
            Some(state) => Some(Reason::Counted(state.node().counters.king_plies)),
            None => {
                let next = self.goal.claim.child::<R>(&node, lone_capture::<R>(&node)?);
                self.reason::<R>(next, cache).map(|_| Reason::Irreversible)
            }
        }
    }

    /// A repetition that only the game has may spoil a win, and one that only the proof has a draw.
    fn history_matters(&self, position: &Position) -> bool {
        let (harmful, shared) = match self.goal.claim.aim {
            Aim::Win => (self.goal.repeated, self.repeated),
            Aim::Hold | Aim::HoldUntilLimit => (self.repeated, self.goal.repeated),
        };
        harmful.iter().any(|it| !shared.contains(it) && stage(it) <= stage(position))
    }
}

/// Of `states`, which start with those of the node's position, the last whose proof serves for `node`.
/// Higher counts can only harm a winner.
pub(super) fn covering(
    claim: Claim,
    node: &ProofNode,
    states: impl Iterator<Item = State>,
) -> Option<State> {
    let counts = |node: &ProofNode| node.counters.packed().to_le_bytes();
    let covers = |state: &State| {
        let mut pairs = counts(&state.node()).into_iter().zip(counts(node));
        pairs.all(
            |(proved, real)| if claim.aim == Aim::Win { proved >= real } else { proved <= real },
        )
    };
    states.take_while(|state| state.node().position == node.position).filter(covers).last()
}
