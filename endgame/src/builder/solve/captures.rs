//! Lists the captures of many positions at once: those that differ only in the mover's kings.
//!
//! Those kings are left off the board, and the move generator follows the captures without them.
//! One of them may be the capturer, and the others are bystanders, which matter only by being in the
//! way. So each capture says which squares it needs free of bystanders, and where one must stand for
//! the capture to end there.

use damka_board::raw::{
    Bitboard, Jump, Rules, Sink, capturers, follow_captures, follow_unplaced_king,
};
use damka_board::{Position, Square};
use smallvec::SmallVec;

/// A sequence of jumps, with all the squares on which it can end.
pub(super) struct Capture {
    pub(super) origin: Origin,
    pub(super) last: Jump,
    /// The squares that it needs between its first victim and its last.
    path: Bitboard,
    /// For each jump that could follow, the squares that it needs. The capture is finished only if
    /// every one of these has a bystander on it.
    pub(super) onward_paths: SmallVec<[Bitboard; 2]>,
}

impl Capture {
    /// The squares that it needs from its first victim on, if it ends on `landing`.
    #[inline(always)]
    pub(super) fn path_to(&self, landing: Bitboard) -> Bitboard {
        self.path | between(self.last.landings, self.last.victim, landing)
    }
}

/// Who makes a capture.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Origin {
    Man(Bitboard),
    /// A king on any of `starts`, which lie in a line before `victim`.
    King {
        starts: Bitboard,
        victim: Bitboard,
    },
}

/// The part of `line` from one square of its diagonal to another.
#[inline(always)]
pub(super) fn between(line: Bitboard, first: Bitboard, second: Bitboard) -> Bitboard {
    line & Bitboard::from_bits((first.max(second).bits() << 1) - first.min(second).bits())
}

/// Replaces `captures` by those of `position`, which lacks the mover's `king_count` kings. Those of
/// one origin are side by side.
#[inline(always)]
pub(super) fn list<R: Rules>(position: &Position, king_count: u32, captures: &mut Vec<Capture>) {
    captures.clear();
    let mut list = List { men: position.own(), starts: Bitboard::EMPTY, goes_on: false, captures };
    for man in capturers::<R>(position).squares() {
        follow_captures::<R, _>(position, man, &mut list);
    }
    if king_count > 0 {
        follow_unplaced_king::<R, _>(position, &mut list);
    }
    if list.goes_on && king_count < 2 {
        let has_bystander = |it: &Capture| king_count == 1 && matches!(it.origin, Origin::Man(_));
        captures.retain(|capture| capture.onward_paths.is_empty() || has_bystander(capture));
    }
}

/// Every jump may be the last, since a bystander may block the next. So each adds a capture.
struct List<'a> {
    men: Bitboard,
    starts: Bitboard,
    /// Whether any capture has a second jump.
    goes_on: bool,
    captures: &'a mut Vec<Capture>,
}

impl Sink for List<'_> {
    /// The place of the capture that ends with the last jump.
    type Trail = Option<usize>;

    #[inline(always)]
    fn start(&mut self, starts: Bitboard) -> Option<usize> {
        self.starts = starts;
        None
    }

    #[inline(always)]
    fn jump(&mut self, so_far: Option<usize>, jump: Jump) -> Option<usize> {
        let (origin, path) = match so_far {
            None if self.men.intersects(self.starts) => (Origin::Man(self.starts), Bitboard::EMPTY),
            None => (Origin::King { starts: self.starts, victim: jump.victim }, Bitboard::EMPTY),
            Some(place) => {
                self.goes_on = true;
                let so_far = &mut self.captures[place];
                let path = so_far.path_to(jump.from) | jump.approach;
                so_far.onward_paths.push(path | jump.victim.step(jump.direction));
                (so_far.origin, path)
            }
        };
        self.captures.push(Capture { origin, last: jump, path, onward_paths: SmallVec::new() });
        Some(self.captures.len() - 1)
    }

    fn finish<R: Rules>(&mut self, _: Option<usize>, _: Jump, _: Square) {}
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use damka_board::raw::has_capture;
    use damka_board::{Color, Move, Piece, Variant, with_rules};
    use rand::seq::IteratorRandom;
    use rand::{Rng, SeedableRng};

    use super::*;

    /// From, to, the captured pieces, and whether it crowns.
    type Moves = BTreeSet<(Square, Square, Bitboard, bool)>;

    /// The listed captures that are legal once Black's kings are back on the board.
    fn legal_captures<R: Rules>(position: &Position) -> Moves {
        let kings = position.own() & position.kings();
        let (men, other_kings) = (position.own() - kings, position.kings() - kings);
        let bare = Position::from_bitboards(position.opponent(), men, other_kings, Color::Black);
        let mut captures = Vec::new();
        list::<R>(&bare, kings.count(), &mut captures);

        let mut moves = Moves::new();
        for capture in &captures {
            let (capturers, line, victim) = match capture.origin {
                Origin::Man(man) => (man, Bitboard::EMPTY, man),
                Origin::King { starts, victim } => (starts & kings, starts, victim),
            };
            for from in capturers.singles() {
                let is_blocked = |path: &Bitboard| path.intersects(kings - from);
                for to in capture.last.landings.singles() {
                    let path = between(line, from, victim) | capture.path_to(to);
                    if !is_blocked(&path) && capture.onward_paths.iter().all(is_blocked) {
                        let Jump { captured, crowns, .. } = capture.last;
                        moves.insert((from.first(), to.first(), captured, crowns));
                    }
                }
            }
        }
        let highest = moves.iter().map(|mv| R::PRECEDENCE.rank(mv.2)).max();
        moves.retain(|mv| Some(R::PRECEDENCE.rank(mv.2)) == highest);
        moves
    }

    #[test]
    fn kings_that_are_put_back_leave_the_captures_of_the_move_generator() {
        let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        let mut with_captures = 0;
        for &variant in Variant::ALL.iter().cycle().take(60_000) {
            let count = rng.random_range(2..14);
            let pieces = Square::all().choose_multiple(&mut rng, count).into_iter().map(|square| {
                let color = if rng.random_bool(0.4) { Color::Black } else { Color::White };
                (square, Piece { color, king: rng.random() })
            });
            let Ok(position) = Position::new(Color::Black, pieces) else { continue };
            let parts = |mv: Move| (mv.from(), mv.to(), mv.captured_bits(), mv.crowns());
            let legal = position.legal_moves(variant).into_iter();
            let expected: Moves = legal.filter(|mv| mv.is_capture()).map(parts).collect();
            let found = with_rules!(variant, R => legal_captures::<R>(&position));
            assert_eq!(found, expected, "{variant} {position:?}");
            with_captures += usize::from(with_rules!(variant, R => has_capture::<R>(&position)));
        }
        assert!(with_captures > 10_000);
    }
}
