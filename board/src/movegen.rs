//! Move generation, for whole sets of pieces at once.

use std::cmp::Ordering;
use std::hint::select_unpredictable;

use crate::bitboard::{Bitboard, Direction};
use crate::captures::{Jump, Sink, capturers, follow_captures};
use crate::moves::{Move, MoveList};
use crate::position::Position;
use crate::rules::{Rules, with_rules};
use crate::square::Square;
use crate::variant::Variant;

impl Position {
    /// The legal moves. There are none once either side has lost all its pieces.
    pub fn legal_moves(&self, variant: Variant) -> Vec<Move> {
        let mut moves = MoveList::new();
        self.list_moves(variant, &mut moves);
        moves.to_vec()
    }

    /// Fills an empty list with the legal moves.
    pub(crate) fn list_moves(&self, variant: Variant, moves: &mut MoveList) {
        // A FEN can leave the opponent with no pieces. Play cannot, so `generate` skips this check.
        if !self.opponent.is_empty() {
            with_rules!(variant, R => generate::<R>(self, moves));
        }
    }
}

/// Fills an empty list with the legal moves, always in the same order.
#[inline(always)]
pub fn generate<R: Rules>(position: &Position, moves: &mut MoveList) {
    let capturers = capturers::<R>(position);
    if !capturers.is_empty() {
        for start in capturers.squares() {
            follow_captures::<R, _>(position, start, moves);
        }
        return;
    }
    add_men_steps(position, moves);
    for from in (position.own & position.kings).squares() {
        for to in king_steps::<R>(Bitboard::of(from), position.empty()).squares() {
            moves.push(Move::new(from, to, Bitboard::EMPTY, false));
        }
    }
}

/// A move list keeps each legal capture once, whatever its route.
impl Sink for MoveList {
    /// Where the move starts.
    type Trail = Square;

    #[inline(always)]
    fn start(&mut self, start: Bitboard) -> Square {
        start.first()
    }

    #[inline(always)]
    fn jump(&mut self, start: Square, _: Jump) -> Square {
        start
    }

    #[inline(always)]
    fn finish<R: Rules>(&mut self, start: Square, last: Jump, to: Square) {
        let mv = Move::new(start, to, last.captured, last.crowns);
        let rank = R::PRECEDENCE.rank(last.captured);
        let rival_rank = self.first().map(|rival| R::PRECEDENCE.rank(rival.captured_bits()));
        match rival_rank.map_or(Ordering::Equal, |rival_rank| rank.cmp(&rival_rank)) {
            Ordering::Less => return,
            Ordering::Equal if self.contains(&mv) => return,
            Ordering::Equal => {}
            Ordering::Greater => self.clear(),
        }
        self.push(mv);
    }
}

/// All the steps to the right, and then all those to the left. They share one loop, because the
/// processor would mispredict the end of each of two.
#[inline(always)]
fn add_men_steps(position: &Position, moves: &mut MoveList) {
    let men = position.own - position.kings;
    let crowning_rank = Bitboard::crowning_rank(position.turn);
    let [right, left] = Direction::forward(position.turn);
    let mut right_targets = men.step(right) & position.empty();
    let mut left_targets = men.step(left) & position.empty();
    while !(right_targets | left_targets).is_empty() {
        let goes_right = !right_targets.is_empty();
        let to = select_unpredictable(goes_right, right_targets, left_targets).first();
        let from = select_unpredictable(goes_right, right, left).square_before(to);
        left_targets = select_unpredictable(goes_right, left_targets, left_targets.without_first());
        right_targets = right_targets.without_first();
        moves.push(Move::new(from, to, Bitboard::EMPTY, crowning_rank.contains(to)));
    }
}

/// The squares that a king on `from` reaches without capturing.
#[inline(always)]
pub fn king_steps<R: Rules>(from: Bitboard, empty: Bitboard) -> Bitboard {
    let mut reached = Bitboard::EMPTY;
    for direction in Direction::ALL {
        reached |=
            if R::FLYING_KINGS { from.slide(direction, empty) } else { from.step(direction) };
    }
    (reached & empty) - from
}

/// Whether the side to move must capture.
#[inline(always)]
pub fn has_capture<R: Rules>(position: &Position) -> bool {
    !capturers::<R>(position).is_empty()
}

/// Whether the other side could capture if it were its turn.
#[inline(always)]
pub fn has_threat<R: Rules>(position: &Position) -> bool {
    has_capture::<R>(&position.passed())
}

/// The steps to a neighbouring square that the side to move has, were no capture due.
#[inline(always)]
pub fn count_steps(position: &Position) -> u32 {
    let kings = position.own & position.kings;
    let mut steps = 0;
    for forward in Direction::forward(position.turn) {
        steps += (position.own.step(forward) & position.empty()).count();
        steps += (kings.step_back(forward) & position.empty()).count();
    }
    steps
}

/// Whether the side to move has a step or a capture.
#[inline(always)]
pub fn can_move<R: Rules>(position: &Position) -> bool {
    let [right, left] = Direction::forward(position.turn);
    let kings = position.own & position.kings;
    let ahead = position.own.step(right) | position.own.step(left);
    let behind = kings.step_back(right) | kings.step_back(left);
    (ahead | behind).intersects(position.empty()) || has_capture::<R>(position)
}
