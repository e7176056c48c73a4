//! What the table keeps of one search of one position, in eight bytes.

use crate::depth::{Depth, Ply};
use crate::score::Score;
use crate::window::Bound;

const NO_MOVE: u8 = u8::MAX;
/// The bound takes the two low bits of a byte, and the age the rest.
const BOUND_MASK: u8 = 0b11;
/// An entry with this many more plies of depth is kept in place of a newer one.
const MUCH_DEEPER: i32 = 4;

/// Tells one search from the next. It goes up in fours, to leave the bound's bits free, and wraps.
#[derive(Clone, Copy, Default)]
pub(super) struct Age(u8);

impl Age {
    pub(super) fn next(self) -> Self {
        Self(self.0.wrapping_add(BOUND_MASK + 1))
    }
}

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct Entry {
    /// A decisive score counts its plies from this position, not from the root.
    hundredths: i32,
    best_move: u8,
    depth: u8,
    /// The key ignores how near a move limit is, so the entry says how near it was.
    plies_to_draw: u8,
    age_and_bound: u8,
}

impl Entry {
    /// The result of searching a node at `ply`, which is `plies_to_draw` from a move limit.
    /// `best_move` is an index among the position's generated moves.
    #[inline(always)]
    pub(crate) fn new(
        score: Score,
        bound: Bound,
        best_move: Option<usize>,
        depth: Depth,
        ply: Ply,
        plies_to_draw: u8,
    ) -> Self {
        Self {
            hundredths: score.counted_from_node(ply).hundredths(),
            best_move: best_move.and_then(|index| index.try_into().ok()).unwrap_or(NO_MOVE),
            depth: depth.plies() as u8,
            plies_to_draw,
            age_and_bound: bound as u8,
        }
    }

    #[inline(always)]
    pub(super) fn with_age(self, age: Age) -> Self {
        Self { age_and_bound: self.age_and_bound | age.0, ..self }
    }

    #[inline(always)]
    pub(crate) fn score(self, ply: Ply) -> Score {
        Score::from_hundredths(self.hundredths).counted_from_root(ply)
    }

    #[inline(always)]
    pub(crate) fn depth(self) -> Depth {
        Depth(self.depth.into())
    }

    /// The best move's index among the position's `move_count` generated moves. Two positions can
    /// share a key, so an index that does not fit is dropped.
    #[inline(always)]
    pub(crate) fn best_move(self, move_count: usize) -> Option<usize> {
        let index = usize::from(self.best_move);
        (self.best_move != NO_MOVE && index < move_count).then_some(index)
    }

    /// Whether the score is a bound of this kind. An exact score is both a lower and an upper one.
    #[inline(always)]
    pub(crate) fn is(self, bound: Bound) -> bool {
        self.age_and_bound & bound as u8 != 0
    }

    /// Whether it answers "is the score at least `beta`?" for a search of `depth`, so that the node
    /// need not be searched. The node is at `ply`, and `plies_to_draw` from a move limit.
    #[inline(always)]
    pub(crate) fn settles(self, beta: Score, depth: Depth, ply: Ply, plies_to_draw: u8) -> bool {
        let fails_high = self.score(ply) >= beta;
        if !self.is(if fails_high { Bound::Lower } else { Bound::Upper }) {
            return false;
        }
        // A nearer move limit pulls every score toward the draw. So "one side has at least this
        // advantage" stays true if the limit is further off than it was, and "one side has at most
        // this advantage" stays true if it is nearer.
        let score = Score::from_hundredths(self.hundredths);
        let claims_advantage = if fails_high { score > Score::DRAW } else { score < Score::DRAW };
        let limit_is_no_nearer = plies_to_draw >= self.plies_to_draw;
        let limit_is_no_further = plies_to_draw <= self.plies_to_draw;
        if claims_advantage && let Some(plies) = score.plies_to_win() {
            // A forced result holds at any depth, if it comes before the limit does.
            return limit_is_no_nearer || plies.abs() <= i32::from(plies_to_draw);
        }
        let stays_true = if claims_advantage { limit_is_no_nearer } else { limit_is_no_further };
        let limit_is_out_of_sight = Depth(plies_to_draw.min(self.plies_to_draw).into()) > depth;
        self.depth() >= depth && (stays_true || limit_is_out_of_sight)
    }

    /// Whether it is worth more than `newer`, which is for the same position. ProbCut and reduced
    /// searches would otherwise wipe out what a full search has found.
    #[inline(always)]
    pub(super) fn outweighs(self, newer: Self, now: Age) -> bool {
        let is_exact = newer.age_and_bound & BOUND_MASK == Bound::Exact as u8;
        let is_proof = Score::from_hundredths(newer.hundredths).is_decisive();
        !is_exact && !is_proof && self.worth_keeping(now) >= i32::from(newer.depth) + MUCH_DEEPER
    }

    /// Its depth, less four plies for each search that has begun since it was stored.
    #[inline(always)]
    pub(super) fn worth_keeping(self, now: Age) -> i32 {
        let staleness = now.0.wrapping_sub(self.age_and_bound & !BOUND_MASK);
        i32::from(self.depth) - i32::from(staleness)
    }
}
