//! Arithmetic on rows of numbers, written so that the compiler vectorises it.
//!
//! In a loop over rows, `black_box` keeps it from vectorising across them with slow gathers.

use std::hint::black_box;

/// The floats in the widest vector register.
const LANES: usize = 16;

#[inline(always)]
pub(super) fn add<const N: usize>(sums: &mut [f32; N], terms: &[f32; N]) {
    // Once this is inlined, the compiler would check at run time that the two do not overlap.
    let terms = *terms;
    for unit in 0..N {
        sums[unit] += terms[unit];
    }
}

#[inline(always)]
pub(super) fn add_scaled<const N: usize>(sums: &mut [f32; N], terms: &[f32; N], scale: f32) {
    add(sums, &std::array::from_fn(|unit| terms[unit] * scale));
}

/// `start`, plus each of the `rows` times its scale.
#[inline(always)]
pub(super) fn sum_of_scaled<const ROWS: usize, const N: usize>(
    start: [f32; N],
    rows: &[[f32; N]; ROWS],
    scales: &[f32; ROWS],
) -> [f32; N] {
    let mut sums = start;
    for (row, &scale) in rows.iter().zip(scales) {
        add_scaled(&mut sums, black_box(row), scale);
    }
    sums
}

/// Adds `terms` to each of the `rows`, times that row's scale.
#[inline(always)]
pub(super) fn add_outer_product<const ROWS: usize, const N: usize>(
    rows: &mut [[f32; N]; ROWS],
    scales: &[f32; ROWS],
    terms: [f32; N],
) {
    for (row, &scale) in rows.iter_mut().zip(scales) {
        add_scaled(black_box(row), &terms, scale);
    }
}

#[inline(always)]
pub(super) fn dot<const N: usize>(first: &[f32; N], second: &[f32; N]) -> f32 {
    const { assert!(N.is_multiple_of(LANES)) };
    let mut lanes = [0.0; LANES];
    for unit in 0..N {
        lanes[unit % LANES] += first[unit] * second[unit];
    }
    lanes.iter().sum()
}

pub(super) fn transposed<const ROWS: usize, const N: usize>(
    rows: &[[f32; N]; ROWS],
) -> [[f32; ROWS]; N] {
    std::array::from_fn(|column| std::array::from_fn(|row| rows[row][column]))
}
