//! Perft counts the move sequences of a given length, which tests a move generator and times it.

mod batch;
mod bulk;

use batch::Batch;

use crate::cpu::{Cpu, CpuLevel, with_cpu};
use crate::movegen::generate;
use crate::moves::MoveList;
use crate::piece::Color;
use crate::position::Position;
use crate::rules::{Rules, with_rules};
use crate::variant::Variant;

/// The deepest perft that callers should ask for: each ply takes stack.
pub const MAX_PERFT_DEPTH: u32 = 64;
/// The batch takes over for the last two plies, so it needs a tree of at least three.
const LEAST_BATCHED_DEPTH: u32 = 3;

/// The number of move sequences of `depth` plies, counted on one thread. Draw rules do not apply.
///
/// ```
/// use damka_board::{Position, Variant, perft};
/// assert_eq!(perft(Variant::Russian, &Position::start(Variant::Russian), 5), 7482);
/// ```
pub fn perft(variant: Variant, position: &Position, depth: u32) -> u64 {
    with_rules!(variant, R => perft_under::<R>(position, depth))
}

/// [`perft`] under the rules `R`.
pub fn perft_under<R: Rules>(position: &Position, depth: u32) -> u64 {
    if depth == 0 {
        return 1;
    }
    if position.opponent.is_empty() {
        return 0;
    }
    if depth < LEAST_BATCHED_DEPTH {
        let mut moves = MoveList::new();
        generate::<R>(position, &mut moves);
        return moves.iter().map(|&mv| perft_under::<R>(&position.after(mv), depth - 1)).sum();
    }
    let last_mover = if depth % 2 == 1 { position.turn } else { !position.turn };
    with_cpu!(CpuLevel::best(), cpu => match last_mover {
        Color::White => count_in_batches::<R, false>(cpu, position, depth),
        Color::Black => count_in_batches::<R, true>(cpu, position, depth),
    })
}

fn count_in_batches<R: Rules, const BLACK_LAST: bool>(
    cpu: impl Cpu,
    position: &Position,
    depth: u32,
) -> u64 {
    let mut batch = Batch::<BLACK_LAST>::new();
    descend::<R, BLACK_LAST>(cpu, position, depth, &mut batch);
    batch.finish::<R>(cpu)
}

/// Makes every move, down to the positions two plies from the end, and hands those to the batch.
fn descend<R: Rules, const BLACK_LAST: bool>(
    cpu: impl Cpu,
    position: &Position,
    depth: u32,
    batch: &mut Batch<BLACK_LAST>,
) {
    cpu.run(
        #[inline(always)]
        move || {
            let mut moves = MoveList::new();
            generate::<R>(position, &mut moves);
            for &mv in &moves {
                let next = position.after(mv);
                if depth > LEAST_BATCHED_DEPTH {
                    descend::<R, BLACK_LAST>(cpu, &next, depth - 1, batch);
                } else {
                    batch.add_successors::<R>(cpu, &next);
                }
            }
        },
    );
}
