//! Which move to try next.

use damka_board::{Move, Position};
use smallvec::SmallVec;

use super::node::Node;

/// Moves are told apart by piece, end square and direction.
const SLOTS: usize = 4 * 36 * 4;
/// No history entry passes this size.
const CEILING: i32 = 8192;

#[inline(always)]
pub(super) fn slot(position: &Position, mv: Move) -> usize {
    let (from, to) = (mv.start_bit(), mv.end_bit());
    let piece = (position.kings() >> from & 1) as usize * 2 + position.turn() as usize;
    let direction = usize::from(from < to) * 2 + usize::from((from ^ to) & 3 == 0);
    (piece * 36 + to.min(35)) * 4 + direction
}

/// How often each quiet move has been best: in all, and after each of the last two moves.
#[derive(Clone, Copy, bytemuck::Zeroable)]
pub(crate) struct History {
    alone: [i16; SLOTS],
    following: [[i16; SLOTS]; SLOTS],
}

impl History {
    /// The highest merit.
    pub(super) const BEST: i32 = 3 * CEILING;

    #[inline(always)]
    pub(super) fn merit(&self, node: &Node, mv: Move) -> i32 {
        let slot = slot(&node.position, mv);
        let after = |earlier: u16| i32::from(self.following[usize::from(earlier)][slot]);
        i32::from(self.alone[slot]) + after(node.trail[0]) + after(node.trail[1])
    }

    #[inline(always)]
    pub(super) fn reward(&mut self, node: &Node, mv: Move, bonus: i32) {
        let (slot, bonus) = (slot(&node.position, mv), bonus.clamp(-CEILING / 4, CEILING / 4));
        let nudge =
            |entry: &mut i16| *entry += (bonus - i32::from(*entry) * bonus.abs() / CEILING) as i16;
        nudge(&mut self.alone[slot]);
        for earlier in node.trail {
            nudge(&mut self.following[usize::from(earlier)][slot]);
        }
    }
}

/// Hands out the table's move, and only then rates the others.
pub(super) struct Picker {
    first: Option<usize>,
    given: usize,
    /// For each move, its merit above its place in the list.
    rated: SmallVec<[i32; 96]>,
}

const PLACE_BITS: u32 = 12;

impl Picker {
    #[inline(always)]
    pub(super) fn new(first: Option<usize>) -> Self {
        Self { first, given: 0, rated: SmallVec::new() }
    }

    /// The next move's place in `moves`, and its merit.
    #[inline(always)]
    pub(super) fn next(
        &mut self,
        node: &Node,
        moves: &[Move],
        history: &History,
    ) -> Option<(usize, i32)> {
        self.given += 1;
        if self.given > moves.len() {
            return None;
        }
        if let (1, Some(first)) = (self.given, self.first) {
            return Some((first, History::BEST));
        }
        if self.rated.is_empty() {
            for (place, &mv) in moves.iter().enumerate() {
                let merit = if mv.is_capture() { gain(node, mv) } else { history.merit(node, mv) };
                let merit = merit + i32::from(mv.crowns()) * History::BEST;
                self.rated.push(if Some(place) == self.first {
                    i32::MIN
                } else {
                    merit << PLACE_BITS | place as i32
                });
            }
        }
        let best = self.rated.iter().fold(i32::MIN, |best, &rated| best.max(rated));
        let place = (best & ((1 << PLACE_BITS) - 1)) as usize;
        self.rated[place] = i32::MIN;
        Some((place, best >> PLACE_BITS))
    }

    /// Whether the move at `place` has been handed out.
    #[inline(always)]
    pub(super) fn has_given(&self, place: usize) -> bool {
        self.rated.get(place) == Some(&i32::MIN)
    }
}

#[inline(always)]
fn gain(node: &Node, mv: Move) -> i32 {
    let kings = mv.captured_bits() & node.position.kings();
    (mv.captured_bits().count_ones() + 2 * kings.count_ones()) as i32 * CEILING
}
