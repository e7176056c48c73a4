//! The evaluation's inner loops in WebAssembly. They give the same numbers as the native ones.
//!
//! A vector is small and multiplies no bytes, so here it pays to skip the factors that are zero.
//! No loop has more than eight sums, or V8 runs out of registers. No large array is a local, since
//! to fill or copy one is a call out of the module.

use std::arch::wasm32::*;
use std::hint::black_box;

use damka_board::raw::{Cpu, bits};

use super::patterns::{PATTERN_SUMS, Patterns, REGIONS};
use super::weights::{
    FirstLayer, Head, PRODUCT_SHIFT, PRODUCTS, SECOND, SLICES, SUM_SCALE, SUMS, THIRD, Weights,
};

const PAIRS: usize = PRODUCTS / 2;

/// A slice of the first layer's sums.
type Slice = [v128; PATTERN_SUMS / 8];
/// For a pair of products, each unit's two weights.
type PairWeights = [v128; SECOND / 4];

#[inline(always)]
pub(super) fn change_inputs(
    sums: &mut [i16; SUMS],
    layer: &FirstLayer,
    before: [u64; 2],
    now: [u64; 2],
) {
    for (part, kept) in sums.as_chunks_mut::<PATTERN_SUMS>().0.iter_mut().enumerate() {
        let mut slice: Slice = bytemuck::cast(*kept);
        for (word, (now, before)) in now.into_iter().zip(before).enumerate() {
            for bit in bits(now ^ before) {
                let sign = i16x8_splat((now >> bit & 1) as i16 * 2 - 1);
                let row = &layer.rows[word * 64 + bit as usize % 64];
                let row: Slice = bytemuck::cast(row.as_chunks::<PATTERN_SUMS>().0[part]);
                slice = std::array::from_fn(|at| i16x8_add(slice[at], i16x8_mul(sign, row[at])));
            }
        }
        *kept = bytemuck::cast(slice);
    }
}

/// The way from the accumulator to the second layer's dot products.
pub(super) struct SecondLayer<'a> {
    weights: &'a Weights,
    /// By bucket, a copy of the layer's weights in 16 bits.
    widened: Vec<[PairWeights; PAIRS]>,
    /// The sums with the patterns' part.
    totals: [Slice; SLICES],
    products: [[v128; 2]; PRODUCTS / 16],
}

impl<'a> SecondLayer<'a> {
    pub(super) fn new(weights: &'a Weights) -> Self {
        let of_pair = |head: &Head, pair: usize| {
            let two = |four: [i8; 4]| four.as_chunks::<2>().0[pair % 2].map(i16::from);
            bytemuck::cast(head.second[pair / 2].map(two))
        };
        let of_head = |head| std::array::from_fn(|pair| of_pair(head, pair));
        let widened = weights.heads.iter().map(of_head).collect();
        let (totals, products) = bytemuck::Zeroable::zeroed();
        Self { weights, widened, totals, products }
    }

    #[inline(always)]
    pub(super) fn dot_products(
        &mut self,
        _: impl Cpu,
        bucket: usize,
        sums: &[i16; SUMS],
        patterns: &Patterns,
    ) -> [i32; SECOND] {
        self.add_patterns(sums, patterns);
        let nonzero = self.multiply_halves();
        let pairs: &[u32; PAIRS] = bytemuck::cast_ref(&self.products);
        let weights = &self.widened[bucket];
        let mut dots = [i32x4_splat(0); SECOND / 4];
        for pair in bits(nonzero) {
            let pair = pair as usize % PAIRS;
            let factors = u32x4_splat(pairs[pair]);
            for (dots, weights) in dots.iter_mut().zip(&weights[pair]) {
                *dots = i32x4_add(*dots, i32x4_dot_i16x8(factors, *weights));
            }
        }
        bytemuck::cast(dots)
    }

    #[inline(always)]
    fn add_patterns(&mut self, sums: &[i16; SUMS], patterns: &Patterns) {
        for (first_region, slice) in sums.as_chunks::<PATTERN_SUMS>().0.iter().enumerate() {
            let mut totals: Slice = bytemuck::cast(*slice);
            // This keeps the loop from being unrolled, after which V8 would do all its loads first.
            let mut region = black_box(first_region);
            while region < REGIONS {
                let row = self.weights.patterns[patterns.of(region)];
                let row: [v128; PATTERN_SUMS / 16] = bytemuck::cast(row);
                for ([low, high], sixteen) in totals.as_chunks_mut().0.iter_mut().zip(row) {
                    *low = i16x8_add(*low, i16x8_extend_low_i8x16(sixteen));
                    *high = i16x8_add(*high, i16x8_extend_high_i8x16(sixteen));
                }
                region += SLICES;
            }
            self.totals[first_region] = totals;
        }
    }

    /// Makes the products, and gives a bit for each pair of them that is not zero.
    #[inline(always)]
    fn multiply_halves(&mut self) -> u64 {
        let (zero, one) = (i16x8_splat(0), i16x8_splat(SUM_SCALE as i16));
        let clipped = |sums| i16x8_min(i16x8_max(sums, zero), one);
        let [first, second]: &[[[v128; 2]; PRODUCTS / 16]; 2] = bytemuck::cast_ref(&self.totals);
        let mut nonzero = 0;
        for (part, products) in self.products.iter_mut().enumerate() {
            *products = [0, 1].map(|at| {
                let exact = u16x8_mul(clipped(first[part][at]), clipped(second[part][at]));
                u16x8_shr(u16x8_add(exact, u16x8_splat(1 << (PRODUCT_SHIFT - 1))), PRODUCT_SHIFT)
            });
            let pairs = u8x16_narrow_i16x8(products[0], products[1]);
            nonzero |= u64::from(i16x8_bitmask(i16x8_gt(pairs, zero))) << (8 * part);
        }
        nonzero
    }
}

#[inline(always)]
pub(super) fn third_sums(second: &[f32; SECOND], head: &Head) -> [f32; THIRD] {
    const EVEN_UNITS: u64 = 0x5555_5555;
    let mut nonzero = 0;
    for (part, four) in second.as_chunks::<4>().0.iter().enumerate() {
        let is_positive = i32x4_gt(bytemuck::cast(*four), i32x4_splat(0));
        nonzero |= u64::from(i32x4_bitmask(is_positive)) << (4 * part);
    }
    let plus_units = |mut sums: [v128; THIRD / 4], units: u64| {
        for unit in bits(units) {
            let unit = unit as usize % SECOND;
            let factor = f32x4_splat(second[unit]);
            for (sum, four) in sums.iter_mut().zip(head.third[unit].as_chunks::<4>().0) {
                *sum = f32x4_add(*sum, f32x4_mul(factor, bytemuck::cast(*four)));
            }
        }
        sums
    };
    let even = plus_units(bytemuck::cast(head.third_bias), nonzero & EVEN_UNITS);
    let odd = plus_units([f32x4_splat(0.0); THIRD / 4], nonzero & !EVEN_UNITS);
    bytemuck::cast::<[v128; THIRD / 4], _>(std::array::from_fn(|at| f32x4_add(even[at], odd[at])))
}
