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

/// The number of legal moves when the side to move has only men and no capture goes past its first
/// jump, with whether that is so. It has no branch, so that it vectorises.
#[inline(always)]
pub(crate) fn count_simple<R: Rules>(position: &Position) -> (u32, bool) {
    let (empty, men, victims) = (position.empty(), position.own, position.opponent);
    let [left, right] = forward(position.turn);
    let headings = [left, right, 64 - left, 64 - right];
    let ways = if R::FLYING { 4 } else { 2 };
    let (mut landings, mut jumps, mut further) = ([0; 4], 0, 0);
    for (landing, direction) in landings.iter_mut().zip(headings).take(ways) {
        *landing = (men.rotate_left(direction) & victims).rotate_left(direction) & empty;
        jumps += landing.count_ones();
    }
    let landed = landings[0] | landings[1] | landings[2] | landings[3];
    // The way back over the first victim is closed here, because the man still fills its start.
    for direction in headings.into_iter().take(ways) {
        further |= (landed.rotate_left(direction) & victims).rotate_left(direction) & empty;
    }
    if R::CROWNS_IN_PASSING {
        further |= landed & crowning_rank(position.turn);
    }
    let steps = (men.rotate_left(left) & empty).count_ones()
        + (men.rotate_left(right) & empty).count_ones();
    let count = std::hint::select_unpredictable(jumps > 0, jumps, steps);
    (count, further | men & position.kings == 0)
}
