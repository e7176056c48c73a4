//! The legal moves.

use smallvec::SmallVec;

use crate::position::{Move, Position, Side, squares};
use crate::variant::Variant;

/// Moves a set one step toward a8, h8, a1 or h1. The masks are for even and for odd ranks.
fn step(set: u32, direction: usize) -> u32 {
    match direction {
        0 => (set & 0x0f0f_0f0f) >> 4 | (set & 0xe0e0_e0e0) >> 5,
        1 => (set & 0x0707_0707) >> 3 | (set & 0xf0f0_f0f0) >> 4,
        2 => (set & 0x0f0f_0f0f) << 4 | (set & 0xe0e0_e0e0) << 3,
        _ => (set & 0x0707_0707) << 5 | (set & 0xf0f0_f0f0) << 4,
    }
}

/// The empty squares that a set reaches in one step, or in any number if it flies.
#[inline(always)]
fn slide(set: u32, direction: usize, empty: u32, flies: bool) -> u32 {
    let mut front = step(set, direction) & empty;
    let mut reached = front;
    while flies && front != 0 {
        front = step(front, direction) & empty;
        reached |= front;
    }
    reached
}

fn is_forward(side: Side, direction: usize) -> bool {
    (side == Side::White) == (direction < 2)
}

/// Where some of the mover's pieces can go without capturing.
fn quiet_ends(position: Position, pieces: u32, kings_fly: bool) -> u32 {
    let ends = |direction| {
        let forward = if is_forward(position.side, direction) { pieces } else { 0 };
        let kings = slide(pieces & position.kings, direction, position.empty(), kings_fly);
        step(forward, direction) & position.empty() | kings
    };
    ends(0) | ends(1) | ends(2) | ends(3)
}

impl Variant {
    /// The legal moves, in the order of a certificate's choices.
    pub(crate) fn moves(&self, position: Position) -> SmallVec<[Move; 32]> {
        let mut moves = SmallVec::new();
        let capturers = self.capturers(position);
        if capturers != 0 {
            let mut search = CaptureSearch { variant: self, position, moves: &mut moves, best: 0 };
            for from in squares(capturers) {
                search.extend(Move { from, to: from, captured: 0, crowns: false }, 1);
            }
            moves.sort_unstable();
            moves.dedup();
            return moves;
        }
        for from in squares(position.mover) {
            let is_man = position.kings & from == 0;
            for to in squares(quiet_ends(position, from, self.kings_fly)) {
                let crowns = is_man && to & position.side.crowning_rank() != 0;
                moves.push(Move { from, to, captured: 0, crowns });
            }
        }
        moves
    }

    pub(crate) fn has_move(&self, position: Position) -> bool {
        quiet_ends(position, position.mover, false) != 0 || self.can_capture(position)
    }

    pub(crate) fn can_capture(&self, position: Position) -> bool {
        self.capturers(position) != 0
    }

    /// No piece if no capture is due, and else at least those that can capture.
    fn capturers(&self, position: Position) -> u32 {
        let (men, kings) = (position.mover & !position.kings, position.mover & position.kings);
        let empty = position.empty();
        // Opposite directions add up to 3. Spelling out the four lets each be compiled on its own.
        let near = |way: usize, targets| step(targets & step(empty, 3 - way), 3 - way);
        let near = near(0, self.targets(position, men, kings, empty, 0))
            | near(1, self.targets(position, men, kings, empty, 1))
            | near(2, self.targets(position, men, kings, empty, 2))
            | near(3, self.targets(position, men, kings, empty, 3));
        if near == 0 { 0 } else { near & men | kings }
    }

    /// The pieces that these men and kings may capture in a direction, if they can land.
    #[inline(always)]
    fn targets(&self, position: Position, men: u32, kings: u32, empty: u32, way: usize) -> u32 {
        let men_may = self.men_capture_backwards || is_forward(position.side, way);
        let immune = if self.men_capture_kings { 0 } else { position.kings };
        let by_men = if men_may { step(men, way) & !immune } else { 0 };
        let run_up = if self.kings_fly { slide(kings, way, empty, true) } else { 0 };
        (by_men | step(kings | run_up, way)) & position.other
    }
}

/// Collects the finished captures of the highest priority.
struct CaptureSearch<'a> {
    variant: &'a Variant,
    position: Position,
    moves: &'a mut SmallVec<[Move; 32]>,
    best: u64,
}

impl CaptureSearch<'_> {
    /// Finishes a capture in every way. Returns whether it could jump on at all.
    fn extend(&mut self, so_far: Move, victims: u32) -> bool {
        let (variant, position) = (self.variant, self.position);
        let by_king = position.kings & so_far.from != 0;
        let is_king = by_king || so_far.crowns && variant.crowns_in_passing;
        let (man, king) = if is_king { (0, so_far.to) } else { (so_far.to, 0) };
        // Victims block until the move ends, but the start is free.
        let empty = position.empty() | so_far.from;
        let mut has_jumped = false;
        for direction in 0..4 {
            let victim = variant.targets(position, man, king, empty, direction) & !so_far.captured;
            let landings = slide(victim, direction, empty, is_king && variant.kings_fly);
            if landings == 0 {
                continue;
            }
            has_jumped = true;
            let victims = victims << 1 | u32::from(victim & position.kings != 0);
            let jump = |to: u32| {
                let crowns = !by_king && (is_king || to & position.side.crowning_rank() != 0);
                Move { from: so_far.from, to, captured: so_far.captured | victim, crowns }
            };
            // A king must land where it can capture again, if there is such a square.
            if squares(landings).filter(|&to| self.extend(jump(to), victims)).count() == 0 {
                let priority = (variant.priority)(by_king, victims);
                if priority > self.best {
                    self.best = priority;
                    self.moves.clear();
                }
                self.moves.extend(squares(landings).filter(|_| priority == self.best).map(jump));
            }
        }
        has_jumped
    }
}
