use rayon::prelude::*;

use crate::cpu::{Cpu, CpuLevel};
use crate::movegen::{count_simple, generate};
use crate::moves::MoveList;
use crate::variant::Rules;
use crate::{Position, Variant, with_cpu, with_rules};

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
        1 => position.legal_moves(variant).len() as u64,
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

fn count<R: Rules>(cpu: impl Cpu, position: &Position, depth: u32) -> u64 {
    cpu.run(
        #[inline(always)]
        || {
            let mut moves = MoveList::new();
            generate::<R>(position, &mut moves);
            let mut leaves = 0;
            for &mv in &moves {
                let next = position.after(mv);
                leaves += if depth > 2 {
                    count::<R>(cpu, &next, depth - 1)
                } else {
                    count_moves::<R>(&next)
                };
            }
            leaves
        },
    )
}

#[inline(always)]
fn count_moves<R: Rules>(position: &Position) -> u64 {
    if let (count, true) = count_simple::<R>(position) {
        return count.into();
    }
    let mut moves = MoveList::new();
    generate::<R>(position, &mut moves);
    moves.len() as u64
}
