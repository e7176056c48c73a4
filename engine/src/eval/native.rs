//! The evaluation's inner loops, written for the compiler to vectorise.

use damka_board::raw::{Cpu, bits};

use super::dot::dot_products;
use super::patterns::{PATTERN_SUMS, Patterns, REGIONS};
use super::weights::{
    FirstLayer, Head, PRODUCT_SHIFT, PRODUCTS, SECOND, SLICES, SUM_SCALE, SUMS, THIRD, Weights,
};

/// Takes the sums from the inputs `before` to the inputs `now`.
#[inline(always)]
pub(super) fn change_inputs(
    kept: &mut [i16; SUMS],
    layer: &FirstLayer,
    before: [u64; 2],
    now: [u64; 2],
) {
    let mut sums = *kept;
    for (word, (now, before)) in now.into_iter().zip(before).enumerate() {
        // The remainder changes nothing, but it spares a bounds check.
        let row = |bit: u32| &layer.rows[word * 64 + bit as usize % 64];
        for switched_on in bits(now & !before) {
            for (sum, weight) in sums.iter_mut().zip(row(switched_on)) {
                *sum = sum.wrapping_add(*weight);
            }
        }
        for switched_off in bits(before & !now) {
            for (sum, weight) in sums.iter_mut().zip(row(switched_off)) {
                *sum = sum.wrapping_sub(*weight);
            }
        }
    }
    *kept = sums;
}

/// The way from the accumulator to the second layer's dot products.
pub(super) struct SecondLayer<'a>(&'a Weights);

impl<'a> SecondLayer<'a> {
    pub(super) fn new(weights: &'a Weights) -> Self {
        Self(weights)
    }

    #[inline(always)]
    pub(super) fn dot_products(
        &mut self,
        cpu: impl Cpu,
        bucket: usize,
        sums: &[i16; SUMS],
        patterns: &Patterns,
    ) -> [i32; SECOND] {
        let products = pairwise_products(&plus_patterns(sums, patterns, self.0));
        dot_products(cpu, &products, &self.0.heads[bucket])
    }
}

/// A move changes a third of the patterns, so adding them all afresh costs no more than taking out
/// the old ones, and it needs no branch.
#[inline(always)]
fn plus_patterns(sums: &[i16; SUMS], patterns: &Patterns, weights: &Weights) -> [i16; SUMS] {
    // With constant slices, the loops over the regions are unrolled.
    bytemuck::cast([
        slice_plus_patterns::<0>(sums, patterns, weights),
        slice_plus_patterns::<1>(sums, patterns, weights),
        slice_plus_patterns::<2>(sums, patterns, weights),
        slice_plus_patterns::<3>(sums, patterns, weights),
    ])
}

#[inline(always)]
fn slice_plus_patterns<const SLICE: usize>(
    sums: &[i16; SUMS],
    patterns: &Patterns,
    weights: &Weights,
) -> [i16; PATTERN_SUMS] {
    let mut sums = sums.as_chunks::<PATTERN_SUMS>().0[SLICE];
    for turn in 0..(REGIONS - SLICE).div_ceil(SLICES) {
        let region = turn * SLICES + SLICE;
        let row = &weights.patterns[patterns.of(region)];
        for (sum, weight) in sums.iter_mut().zip(row) {
            *sum = sum.wrapping_add(i16::from(*weight));
        }
    }
    sums
}

/// Clips the sums to the range from 0 to 1.0, and multiplies one half by the other.
#[inline(always)]
fn pairwise_products(sums: &[i16; SUMS]) -> [u8; PRODUCTS] {
    const ROUNDING: u16 = 1 << (PRODUCT_SHIFT - 1);
    let clipped = |sum: i16| sum.clamp(0, SUM_SCALE as i16) as u16;
    let mut products = [0; PRODUCTS];
    for (unit, product) in products.iter_mut().enumerate() {
        let exact = clipped(sums[unit]) * clipped(sums[unit + PRODUCTS]);
        *product = ((exact + ROUNDING) >> PRODUCT_SHIFT) as u8;
    }
    products
}

/// The even inputs and the odd ones have sums of their own, which the processor adds up side by side.
#[inline(always)]
pub(super) fn third_sums(second: &[f32; SECOND], head: &Head) -> [f32; THIRD] {
    let mut even = head.third_bias;
    let mut odd = [0.0; THIRD];
    for (pair, rows) in second.as_chunks::<2>().0.iter().zip(head.third.as_chunks::<2>().0) {
        even = plus_scaled(even, &rows[0], pair[0]);
        odd = plus_scaled(odd, &rows[1], pair[1]);
    }
    plus_scaled(even, &odd, 1.0)
}

/// It takes the sums by value, so that they stay in registers.
#[inline(always)]
fn plus_scaled(mut sums: [f32; THIRD], row: &[f32; THIRD], factor: f32) -> [f32; THIRD] {
    for unit in 0..THIRD {
        sums[unit] += factor * row[unit];
    }
    sums
}
