use rayon::prelude::*;

use crate::cpu::{Cpu, CpuLevel};
use crate::geometry::{bits, crowning_rank, forward};
use crate::movegen::{count_simple, generate, has_capture};
use crate::moves::MoveList;
use crate::variant::Rules;
use crate::{Color, Position, Variant, with_cpu, with_rules};

/// The deepest perft that callers should ask for: each ply takes stack.
pub const MAX_PERFT_DEPTH: u32 = 64;

/// The number of move sequences of `depth` plies, counted on one thread. Draw rules do not apply.
///
/// ```
/// use damka_board::{Position, Variant, perft};
/// assert_eq!(perft(Variant::Russian, &Position::start(Variant::Russian), 5), 7482);
/// ```
pub fn perft(variant: Variant, position: &Position, depth: u32) -> u64 {
    match depth {
        0 => 1,
        1 | 2 => position
            .legal_moves(variant)
            .iter()
            .map(|&mv| perft(variant, &position.after(mv), depth - 1))
            .sum(),
        _ => with_rules!(variant, R => {
            with_cpu!(CpuLevel::best(), cpu => count::<R>(cpu, position, depth))
        }),
    }
}

/// [`perft`] on the current rayon pool.
pub fn perft_parallel(variant: Variant, position: &Position, depth: u32) -> u64 {
    if depth <= 7 {
        return perft(variant, position, depth);
    }
    let moves = position.legal_moves(variant);
    moves.par_iter().map(|&mv| perft_parallel(variant, &position.after(mv), depth - 1)).sum()
}

/// Positions whose moves are counted together.
const BATCH: usize = 256;
/// Twelve men have at most two such groups of steps in one direction.
const GROUP: usize = 6;

/// Gathers the positions one ply from the end, so that their moves are counted with vector code.
struct Counter {
    own: [u64; BATCH],
    opponent: [u64; BATCH],
    kings: [u64; BATCH],
    gathered: usize,
    leaves: u64,
}

/// With the side to move as a constant, every direction is one too.
#[inline(always)]
fn with_turn<const BLACK: bool>(own: u64, opponent: u64, kings: u64) -> Position {
    Position { own, opponent, kings, turn: if BLACK { Color::Black } else { Color::White } }
}

fn count<R: Rules>(cpu: impl Cpu, position: &Position, depth: u32) -> u64 {
    let mut counter = Counter {
        own: [0; BATCH],
        opponent: [0; BATCH],
        kings: [0; BATCH],
        gathered: 0,
        leaves: 0,
    };
    if (position.turn == Color::Black) == (depth % 2 == 1) {
        counter.descend::<R, true, false>(cpu, position, depth);
        counter.count_batch::<R, true>(cpu);
    } else {
        counter.descend::<R, false, true>(cpu, position, depth);
        counter.count_batch::<R, false>(cpu);
    }
    counter.leaves
}

impl Counter {
    /// `LAST` and `BEFORE` say whether Black plays the last ply and the one before it.
    fn descend<R: Rules, const LAST: bool, const BEFORE: bool>(
        &mut self,
        cpu: impl Cpu,
        position: &Position,
        depth: u32,
    ) {
        cpu.run(
            #[inline(always)]
            move || {
                let mut moves = MoveList::new();
                generate::<R>(position, &mut moves);
                for next in moves.iter().map(|&mv| position.after(mv)) {
                    if depth > 3 {
                        self.descend::<R, LAST, BEFORE>(cpu, &next, depth - 1);
                    } else {
                        self.gather::<R, LAST>(
                            cpu,
                            &with_turn::<BEFORE>(next.own, next.opponent, next.kings),
                        );
                    }
                }
            },
        );
    }

    #[inline(always)]
    fn gather<R: Rules, const LAST: bool>(&mut self, cpu: impl Cpu, position: &Position) {
        if position.own & position.kings == 0 && !has_capture::<R>(position) {
            for direction in forward(position.turn) {
                if self.gathered > BATCH - 2 * GROUP {
                    self.count_batch::<R, LAST>(cpu);
                }
                self.gather_steps(position, direction);
            }
            return;
        }
        let mut moves = MoveList::new();
        generate::<R>(position, &mut moves);
        for next in moves.iter().map(|&mv| position.after(mv)) {
            if self.gathered >= BATCH {
                self.count_batch::<R, LAST>(cpu);
            }
            let place = self.gathered;
            (self.own[place], self.opponent[place], self.kings[place]) =
                (next.own, next.opponent, next.kings);
            self.gathered += 1;
        }
    }

    /// Whole groups are written, and the surplus is written over later: the end of a loop over the
    /// moves themselves could not be predicted.
    #[inline(always)]
    fn gather_steps(&mut self, position: &Position, direction: u32) {
        let mut targets = position.own.rotate_left(direction) & position.empty();
        let mut first = self.gathered;
        self.gathered += targets.count_ones() as usize;
        while first < self.gathered {
            self.own[first..][..GROUP].fill(position.opponent);
            for (moved, kings) in
                self.opponent[first..][..GROUP].iter_mut().zip(&mut self.kings[first..][..GROUP])
            {
                let to = targets & targets.wrapping_neg();
                targets ^= to;
                *moved = position.own ^ to ^ to.rotate_right(direction);
                *kings = position.kings | to & crowning_rank(position.turn);
            }
            first += GROUP;
        }
    }

    #[inline(never)]
    fn count_batch<R: Rules, const LAST: bool>(&mut self, cpu: impl Cpu) {
        cpu.run(
            #[inline(always)]
            move || {
                let position = |place: usize| {
                    with_turn::<LAST>(self.own[place], self.opponent[place], self.kings[place])
                };
                let mut leaves = 0;
                for first in (0..self.gathered.min(BATCH)).step_by(64) {
                    let mut hard = 0;
                    for place in 0..(self.gathered - first).min(64).min(BATCH - first) {
                        let count = count_simple::<R>(&position(first + place));
                        leaves += count;
                        hard |= u64::from(count == 0) << place;
                    }
                    for place in bits(hard) {
                        let mut moves = MoveList::new();
                        generate::<R>(&position(first + place as usize), &mut moves);
                        leaves += moves.len() as u64;
                    }
                }
                self.leaves += leaves;
                self.gathered = 0;
            },
        );
    }
}
