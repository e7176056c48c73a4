//! The second layer's dot products, which compilers do not vectorise well by themselves.

#[cfg(target_arch = "aarch64")]
use std::arch::aarch64::*;
#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::*;

use damka_board::raw::{Cpu, CpuLevel};

use super::weights::{Head, PRODUCTS, SECOND};

/// For each unit of the second layer, the sum of the products times its weights.
#[inline(always)]
pub(super) fn dot_products(cpu: impl Cpu, products: &[u8; PRODUCTS], head: &Head) -> [i32; SECOND] {
    match cpu.level() {
        #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
        CpuLevel::Portable(_) => plain(products, head),
        // SAFETY: every 64-bit ARM processor has NEON.
        #[cfg(target_arch = "aarch64")]
        CpuLevel::Portable(_) => unsafe { neon(products, head) },
        // SAFETY: every x86-64 processor has SSE2.
        #[cfg(target_arch = "x86_64")]
        CpuLevel::Portable(_) => unsafe { sse2(products, head) },
        // SAFETY: an `Avx2` value exists only if the processor has AVX2.
        #[cfg(target_arch = "x86_64")]
        CpuLevel::Avx2(_) => unsafe { avx2(products, head) },
        // SAFETY: an `Avx512` value exists only if the processor has AVX-512 F and VNNI.
        #[cfg(target_arch = "x86_64")]
        CpuLevel::Avx512(_) => unsafe { avx512(products, head) },
    }
}

#[cfg(any(test, not(any(target_arch = "x86_64", target_arch = "aarch64"))))]
fn plain(products: &[u8; PRODUCTS], head: &Head) -> [i32; SECOND] {
    let mut dots = [0; SECOND];
    for (four, row) in products.as_chunks::<4>().0.iter().zip(&head.second) {
        for (dot, weights) in dots.iter_mut().zip(row) {
            for (&product, &weight) in four.iter().zip(weights) {
                *dot += i32::from(product) * i32::from(weight);
            }
        }
    }
    dots
}

/// Products are at most 127, so they are signed bytes too, and the pair sums fit in 16 bits.
#[cfg(target_arch = "aarch64")]
#[target_feature(enable = "neon")]
#[inline]
fn neon(products: &[u8; PRODUCTS], head: &Head) -> [i32; SECOND] {
    let mut dots = [vdupq_n_s32(0); 8];
    for (four, row) in products.as_chunks::<4>().0.iter().zip(&head.second) {
        let four = vreinterpretq_s8_s32(vdupq_n_s32(i32::from_le_bytes(*four)));
        for (dot, weights) in dots.iter_mut().zip(bytemuck::cast::<_, [int8x16_t; 8]>(*row)) {
            let low = vmull_s8(vget_low_s8(four), vget_low_s8(weights));
            *dot = vpadalq_s16(*dot, vpaddq_s16(low, vmull_high_s8(four, weights)));
        }
    }
    bytemuck::cast(dots)
}

/// SSE2 multiplies no bytes, so the even ones and the odd ones are each spread over 16 bits.
#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "sse2")]
#[inline]
fn sse2(products: &[u8; PRODUCTS], head: &Head) -> [i32; SECOND] {
    let even_bytes = |bytes| _mm_srai_epi16::<8>(_mm_slli_epi16::<8>(bytes));
    let odd_bytes = |bytes| _mm_srai_epi16::<8>(bytes);
    let mut dots = [_mm_setzero_si128(); 8];
    for (four, row) in products.as_chunks::<4>().0.iter().zip(&head.second) {
        let four = _mm_set1_epi32(i32::from_le_bytes(*four));
        for (dot, weights) in dots.iter_mut().zip(bytemuck::cast::<_, [__m128i; 8]>(*row)) {
            let even = _mm_madd_epi16(even_bytes(four), even_bytes(weights));
            let odd = _mm_madd_epi16(odd_bytes(four), odd_bytes(weights));
            *dot = _mm_add_epi32(*dot, _mm_add_epi32(even, odd));
        }
    }
    bytemuck::cast(dots)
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

#[cfg(test)]
mod tests {
    use bytemuck::Zeroable;
    use damka_board::with_cpu;

    use super::*;

    #[test]
    fn every_instruction_set_gives_the_plain_sums_up_to_the_largest_factors() {
        let mut head = Head::zeroed();
        for (index, weights) in head.second.as_flattened_mut().iter_mut().enumerate() {
            let mixed = [3, 37, 101, 211].map(|step| (index * step) as i8);
            *weights = [[i8::MIN; 4], [i8::MAX; 4], mixed][index % 3];
        }
        for products in [[127; PRODUCTS], std::array::from_fn(|unit| (unit * 29 % 128) as u8)] {
            for level in CpuLevel::available() {
                let dots = with_cpu!(level, cpu => dot_products(cpu, &products, &head));
                assert_eq!(dots, plain(&products, &head), "{}", level.name());
            }
        }
    }
}
