//! Counts a position's moves without generating them, and without a branch. It asks a [`Capturer`]
//! which jumps are open, and leaves any position that needs more of the rules to the generator.

use crate::bitboard::Bitboard;
use crate::captures::Capturer;
use crate::position::Position;
use crate::rules::{Precedence, Rules};

/// The number of legal moves, or 0 if it takes the move generator to tell.
///
/// If there is no capture, the moves are the men's steps. If every first jump can go on in at most
/// one way, the moves are as many as the first jumps. Anything that might not be one of these two
/// cases counts as complicated.
#[inline(always)]
pub(super) fn count_moves_if_simple<R: Rules>(position: &Position) -> u64 {
    let men = position.own;
    let empty = position.empty();
    let man = Capturer::new::<R>(position, false);
    let directions = man.directions;

    // For each way, the squares from which a jump is open.
    let mut open = [Bitboard::EMPTY; 4];
    let mut first_jumps = 0;
    let mut first_landings = Bitboard::EMPTY;
    for way in 0..4 {
        if man.may_go::<R>(way) {
            open[way] = man.jump_starts(directions[way]);
        }
        first_jumps += u64::from((men & open[way]).count());
        first_landings |= (men & open[way]).steps(2, directions[way]);
    }

    // A king of the side to move is complicated.
    let mut complications = men & position.kings;

    // So is a first jump that lands where two ways are open. The way back over its victim is not
    // one of them, because the man still fills its start.
    let [a, b, c, d] = open;
    let forks = ((a | b) & (c | d)) | (a & b) | (c & d);
    complications |= first_landings & forks;

    // So is a man that is crowned in passing, and can then capture as a king.
    let crowning = man.crowned_in_passing::<R>();
    for backward in [2, 3] {
        let new_kings_reach = (first_landings & crowning).slide(directions[backward], empty);
        complications |= new_kings_reach & open[backward];
    }

    // So is a second jump that crowns or has a third after it. Where the longest capture must be
    // chosen, any second jump is, since it rules out the single ones.
    for way in 0..4 {
        let second_landings = (first_landings & open[way]).steps(2, directions[way]);
        let straight_on_or_aside = open[way] | open[(way + 1) % 4] | open[(way + 3) % 4];
        complications |= match R::PRECEDENCE {
            Precedence::None => second_landings & (straight_on_or_aside | crowning),
            Precedence::MostPieces => second_landings,
        };
    }

    let [right, left, ..] = directions;
    let steps = (men.step(right) & empty).count() + (men.step(left) & empty).count();
    let count = if first_jumps > 0 { first_jumps } else { steps.into() };
    if complications.is_empty() { count } else { 0 }
}
