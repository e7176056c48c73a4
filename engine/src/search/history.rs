//! The history heuristic: a quiet move that has been best elsewhere is likely to be good here.

use damka_board::{Move, Position};

/// A man or a king of either colour.
const PIECES: usize = 4;
/// Enough for the 35 bits that a board takes.
const SQUARES: usize = 36;
const DIRECTIONS: usize = 4;
const KINDS: usize = PIECES * SQUARES * DIRECTIONS;
pub(super) const MAX_COUNT: i32 = 8192;
const MAX_BONUS: i32 = MAX_COUNT / 2;

/// Moves of one kind have the same piece, end square and direction, and share their history.
#[derive(Clone, Copy, Default)]
struct MoveKind(u16);

impl MoveKind {
    #[inline(always)]
    fn of(position: &Position, mv: Move) -> Self {
        let from = mv.from().bit();
        let to = mv.to().bit();
        let is_king = position.kings().contains(mv.from());
        let piece = usize::from(is_king) * 2 + position.turn() as usize;
        // A step is four bits along one kind of diagonal and five along the other, so equal low
        // bits mean the first kind. A king's four steps of five are misfiled, which is harmless.
        let is_in_fours = (from ^ to).is_multiple_of(4);
        let direction = usize::from(from < to) * 2 + usize::from(is_in_fours);
        // The `min` changes nothing, but it spares the tables a bounds check.
        Self(((piece * SQUARES + to.min(SQUARES - 1)) * DIRECTIONS + direction) as u16)
    }

    #[inline(always)]
    fn index(self) -> usize {
        self.0.into()
    }
}

/// The last two moves before a node, the latest first.
#[derive(Clone, Copy, Default)]
pub(super) struct RecentMoves([MoveKind; 2]);

impl RecentMoves {
    #[inline(always)]
    pub(super) fn after(self, position: &Position, mv: Move) -> Self {
        let [latest, _] = self.0;
        Self([MoveKind::of(position, mv), latest])
    }
}

/// Counts that rise when a move is best and fall when it is tried in vain.
#[derive(Clone, Copy, bytemuck::Zeroable)]
pub(super) struct History {
    /// By the move alone.
    main: [i16; KINDS],
    /// Continuation history: by an earlier move, and then by the move.
    continuation: [[i16; KINDS]; KINDS],
}

impl History {
    /// The highest merit, which is the sum of three counts.
    pub(super) const MAX_MERIT: i32 = 3 * MAX_COUNT;

    /// How well `mv` has done: in all, and after each of the recent moves.
    #[inline(always)]
    pub(super) fn merit(&self, position: &Position, recent: RecentMoves, mv: Move) -> i32 {
        let kind = MoveKind::of(position, mv).index();
        let after = |earlier: MoveKind| i32::from(self.continuation[earlier.index()][kind]);
        let [latest, before_that] = recent.0;
        i32::from(self.main[kind]) + after(latest) + after(before_that)
    }

    /// Adds `bonus`, which is negative for a move that failed, to each of the move's counts.
    #[inline(always)]
    pub(super) fn update(
        &mut self,
        position: &Position,
        recent: RecentMoves,
        mv: Move,
        bonus: i32,
    ) {
        let kind = MoveKind::of(position, mv).index();
        let bonus = bonus.clamp(-MAX_BONUS, MAX_BONUS);
        add_with_gravity(&mut self.main[kind], bonus, MAX_COUNT);
        for earlier in recent.0 {
            add_with_gravity(&mut self.continuation[earlier.index()][kind], bonus, MAX_COUNT);
        }
    }
}

/// Each update also pulls the count toward zero, so that old results fade and it stays in range.
#[inline(always)]
pub(super) fn add_with_gravity(count: &mut i16, bonus: i32, max_count: i32) {
    let pull = i32::from(*count) * bonus.abs() / max_count;
    *count += (bonus - pull) as i16;
}
