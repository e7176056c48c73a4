//! Move generation for whole sets of pieces at once.

use crate::geometry::{DIRECTIONS, bits, crowning_rank, forward, king_steps, slide};
use crate::moves::MoveList;
use crate::variant::Rules;
use crate::{Move, Position, captures};

/// The pieces of the side to move that can capture.
#[inline(always)]
fn capturers<R: Rules>(position: &Position) -> u64 {
    let (empty, kings) = (position.empty(), position.own & position.kings);
    // The squares just before a piece that can be jumped against `direction`.
    let before =
        |direction: u32| (empty.rotate_left(direction) & position.opponent).rotate_left(direction);
    if !R::FLYING {
        let [left, right] = forward(position.turn);
        return position.own & (before(64 - left) | before(64 - right))
            | kings & (before(left) | before(right));
    }
    let mut found = 0;
    for direction in DIRECTIONS {
        found |= before(direction) & position.own;
    }
    if kings != 0 {
        for direction in DIRECTIONS {
            found |=
                slide(before(direction) & empty, empty, direction).rotate_left(direction) & kings;
        }
    }
    found
}

/// Whether the side to move must capture.
#[inline(always)]
pub fn has_capture<R: Rules>(position: &Position) -> bool {
    capturers::<R>(position) != 0
}

/// Whether the other side could capture if it were its turn.
#[inline(always)]
pub fn has_threat<R: Rules>(position: &Position) -> bool {
    has_capture::<R>(&position.passed())
}

/// Whether the side to move has any legal move.
#[inline(always)]
pub fn can_move<R: Rules>(position: &Position) -> bool {
    let [left, right] = forward(position.turn);
    let kings = position.own & position.kings;
    let ahead = position.own.rotate_left(left) | position.own.rotate_left(right);
    let behind = kings.rotate_right(left) | kings.rotate_right(right);
    (ahead | behind) & position.empty() != 0 || has_capture::<R>(position)
}

/// Fills an empty list with the legal moves, always in the same order.
#[inline(always)]
pub fn generate<R: Rules>(position: &Position, moves: &mut MoveList) {
    let capturers = capturers::<R>(position);
    if capturers != 0 {
        for start in bits(capturers) {
            captures::follow::<R>(position, start, moves);
        }
        return;
    }
    let (empty, crowning) = (position.empty(), crowning_rank(position.turn));
    let men = position.own & !position.kings;
    let [left, right] = forward(position.turn);
    // Each square serves as a target from the left or the right; one loop predicts better than two.
    let (mut by_left, mut by_right) =
        (men.rotate_left(left) & empty, men.rotate_left(right) & empty);
    while by_left | by_right != 0 {
        let use_left = by_left != 0;
        let to = std::hint::select_unpredictable(use_left, by_left, by_right).trailing_zeros();
        let direction = std::hint::select_unpredictable(use_left, left, right);
        by_right &= by_right.wrapping_sub(u64::from(!use_left));
        by_left &= by_left.wrapping_sub(1);
        moves.push(Move::new(to.wrapping_sub(direction) & 63, to, 0, crowning >> to & 1 != 0));
    }
    for from in bits(position.own & position.kings) {
        for to in bits(king_steps::<R>(1 << from, empty)) {
            moves.push(Move::new(from, to, 0, false));
        }
    }
}

/// The number of legal moves, or 0 if it takes [`generate`] to tell. Men's captures that neither
/// fork nor pass two jumps are as many as their first jumps. It has no branch, so it vectorises.
#[inline(always)]
pub(crate) fn count_simple<R: Rules>(position: &Position) -> u64 {
    let (empty, men) = (position.empty(), position.own);
    let [left, right] = forward(position.turn);
    // Opposite headings are two places apart.
    let headings = [left, right, 64 - left, 64 - right];
    let (mut open, mut jumps, mut landed) = ([0; 4], 0, 0);
    for way in 0..if R::FLYING { 4 } else { 2 } {
        open[way] =
            (empty.rotate_right(headings[way]) & position.opponent).rotate_right(headings[way]);
        jumps += u64::from((men & open[way]).count_ones());
        landed |= (men & open[way]).rotate_left(2 * headings[way]);
    }
    // The way back over the first victim is closed, because the man still fills its start.
    let forks = (open[0] | open[1]) & (open[2] | open[3]) | open[0] & open[1] | open[2] & open[3];
    let crowning = if R::CROWNS_IN_PASSING { crowning_rank(position.turn) } else { 0 };
    let mut hard = men & position.kings | landed & forks;
    for way in [2, 3] {
        hard |= slide(landed & crowning, empty, headings[way]) & open[way];
    }
    for way in 0..4 {
        let onward = open[way] | open[way ^ 1] | open[way ^ 3] | crowning;
        hard |= (landed & open[way]).rotate_left(2 * headings[way])
            & if R::MAJORITY { !0 } else { onward };
    }
    let steps = (men.rotate_left(left) & empty).count_ones()
        + (men.rotate_left(right) & empty).count_ones();
    let count = if jumps > 0 { jumps } else { steps.into() };
    if hard == 0 { count } else { 0 }
}
