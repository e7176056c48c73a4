//! The second layer's dot products, which compilers do not vectorise well by themselves.

#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::*;

use damka_board::raw::{Cpu, CpuLevel};

use super::weights::{Head, PRODUCTS, SECOND};

/// For each unit of the second layer, the sum of the products times its weights.
#[inline(always)]
pub(super) fn dot_products(cpu: impl Cpu, products: &[u8; PRODUCTS], head: &Head) -> [i32; SECOND] {
    match cpu.level() {
        CpuLevel::Portable(_) => portable(products, head),
        // SAFETY: an `Avx2` value exists only if the processor has AVX2.
        #[cfg(target_arch = "x86_64")]
        CpuLevel::Avx2(_) => unsafe { avx2(products, head) },
        // SAFETY: an `Avx512` value exists only if the processor has AVX-512 F and VNNI.
        #[cfg(target_arch = "x86_64")]
        CpuLevel::Avx512(_) => unsafe { avx512(products, head) },
    }
}

/// Multiplies whole rows lane by lane into wider lanes, which NEON and SSE2 can both do.
#[inline(always)]
fn portable(products: &[u8; PRODUCTS], head: &Head) -> [i32; SECOND] {
    const LANES: usize = 4 * SECOND;
    let mut lanes = [0_i32; LANES];
    for (eight, rows) in products.as_chunks::<8>().0.iter().zip(head.second.as_chunks::<2>().0) {
        let rows: &[[i8; LANES]; 2] = bytemuck::cast_ref(rows);
        // Each group of four products is repeated for every unit, to line up with its row. Without
        // `black_box` the compiler undoes that, and the loop below is no longer vectorised well.
        let repeated = |four: [u8; 4]| bytemuck::cast([four.map(i16::from); SECOND]);
        let factors: [[i16; LANES]; 2] =
            std::hint::black_box(bytemuck::cast::<_, [[u8; 4]; 2]>(*eight).map(repeated));
        for (lane, sum) in lanes.iter_mut().enumerate() {
            let first = factors[0][lane] * i16::from(rows[0][lane]);
            let second = factors[1][lane] * i16::from(rows[1][lane]);
            *sum += i32::from(first + second);
        }
    }
    std::array::from_fn(|unit| lanes[4 * unit..][..4].iter().sum())
}

/// Products are at most 127, so the 16-bit pair sums cannot saturate.
#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
#[inline]
fn avx2(products: &[u8; PRODUCTS], head: &Head) -> [i32; SECOND] {
    let mut dots = [_mm256_setzero_si256(); 4];
    for (four, row) in products.as_chunks::<4>().0.iter().zip(&head.second) {
        let four = _mm256_set1_epi32(i32::from_le_bytes(*four));
        for (dot, weights) in dots.iter_mut().zip(bytemuck::cast::<_, [__m256i; 4]>(*row)) {
            let pairs = _mm256_maddubs_epi16(four, weights);
            *dot = _mm256_add_epi32(*dot, _mm256_madd_epi16(pairs, _mm256_set1_epi16(1)));
        }
    }
    bytemuck::cast(dots)
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx512f,avx512vnni")]
#[inline]
fn avx512(products: &[u8; PRODUCTS], head: &Head) -> [i32; SECOND] {
    // Read back from memory, a broadcast is free; from a register it takes a shuffle.
    let products = std::hint::black_box(products).as_chunks::<4>().0;
    // Several sums that do not wait for each other hide the instruction's latency.
    let mut chains = [[_mm512_setzero_si512(); 2]; 4];
    for (fours, rows) in products.chunks_exact(4).zip(head.second.chunks_exact(4)) {
        for (chain, (four, row)) in chains.iter_mut().zip(fours.iter().zip(rows)) {
            let four = _mm512_set1_epi32(i32::from_le_bytes(*four));
            for (dots, weights) in chain.iter_mut().zip(bytemuck::cast::<_, [__m512i; 2]>(*row)) {
                *dots = _mm512_dpbusd_epi32(*dots, four, weights);
            }
        }
    }
    let mut totals = chains[0];
    for chain in &chains[1..] {
        for (total, dots) in totals.iter_mut().zip(chain) {
            *total = _mm512_add_epi32(*total, *dots);
        }
    }
    bytemuck::cast(totals)
}
