//! The innermost loop of the builder, written out for each instruction set since the compiler does
//! not keep its vector whole.

use damka_board::raw::CpuLevel;

use super::cell::{Cell, Lanes};
use super::king_sets::KingMove;

/// In each lane, the lowest of the `replies` that one of `moves` leads to and is not blocked from.
#[inline(always)]
pub(super) fn lowest_reply(
    cpu: CpuLevel,
    moves: &[KingMove],
    replies: &[Lanes],
    blocks: &[Lanes],
) -> Lanes {
    match cpu {
        CpuLevel::Portable(_) => {
            let mut lowest = Lanes::HOLES;
            for mv in moves {
                let reply = replies[mv.target()].zip(&blocks[mv.path()], Cell::max);
                lowest = lowest.zip(&reply, Cell::min);
            }
            lowest
        }
        // SAFETY: the level proves that the processor has AVX2.
        #[cfg(target_arch = "x86_64")]
        CpuLevel::Avx2(_) => unsafe { x86::with_avx2(moves, replies, blocks) },
        // SAFETY: the level proves that the processor has AVX-512BW.
        #[cfg(target_arch = "x86_64")]
        CpuLevel::Avx512(_) => unsafe { x86::with_avx512(moves, replies, blocks) },
    }
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::{
        __m256i, _mm256_max_epi16, _mm256_min_epi16, _mm512_max_epi16, _mm512_min_epi16,
    };

    use bytemuck::cast;

    use super::{KingMove, Lanes};

    #[inline]
    #[target_feature(enable = "avx2")]
    pub(super) fn with_avx2(moves: &[KingMove], replies: &[Lanes], blocks: &[Lanes]) -> Lanes {
        let mut lowest: [__m256i; 2] = cast(Lanes::HOLES);
        for mv in moves {
            let reply: [__m256i; 2] = cast(replies[mv.target()]);
            let block: [__m256i; 2] = cast(blocks[mv.path()]);
            for half in 0..2 {
                let open = _mm256_max_epi16(reply[half], block[half]);
                lowest[half] = _mm256_min_epi16(lowest[half], open);
            }
        }
        cast(lowest)
    }

    #[inline]
    #[target_feature(enable = "avx512bw")]
    pub(super) fn with_avx512(moves: &[KingMove], replies: &[Lanes], blocks: &[Lanes]) -> Lanes {
        let mut lowest = cast(Lanes::HOLES);
        for mv in moves {
            let open = _mm512_max_epi16(cast(replies[mv.target()]), cast(blocks[mv.path()]));
            lowest = _mm512_min_epi16(lowest, open);
        }
        cast(lowest)
    }
}

#[cfg(test)]
mod tests {
    use damka_board::raw::Russian;
    use rand::{Rng, SeedableRng};

    use super::*;
    use crate::builder::solve::king_sets::{KingCatalogue, KingMoves};

    #[test]
    fn every_instruction_set_finds_the_same() {
        let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        let vectors: Vec<Lanes> =
            (0..600).map(|_| bytemuck::cast(rng.random::<[i16; 32]>())).collect();
        let moves = KingMoves::new::<Russian>(KingCatalogue::default().sets(2));
        for set in 0..496 {
            let lowest = |cpu| lowest_reply(cpu, moves.of(set), &vectors, &vectors[500..]).0;
            let found: Vec<_> = CpuLevel::available().into_iter().map(lowest).collect();
            assert!(found.iter().all(|&lanes| lanes == found[0] && lanes != Lanes::HOLES.0));
        }
    }
}
