//! Lists and numbers the ways to choose some of a set of squares.
//!
//! The subsets of one size are ordered as their bits are when read as a number (colexicographic
//! order). A subset's place in that order is its rank, which the combinatorial number system gives
//! without counting: number the allowed squares from 0, and the subset a < b < c has the rank
//! C(a, 1) + C(b, 2) + C(c, 3). So the pairs begin {0, 1}, {0, 2}, {1, 2}, {0, 3}.

use damka_board::raw::Bitboard;

// Both are powers of two, so that a mask can stand in for a bounds check.
const SUBSET_SIZES: usize = 8;
const SET_SIZES: usize = 64;

/// Pascal's triangle: `BINOMIALS[k][n]` is C(n, k).
static BINOMIALS: [[u32; SET_SIZES]; SUBSET_SIZES] = {
    let mut table = [[0; SET_SIZES]; SUBSET_SIZES];
    table[0] = [1; SET_SIZES];
    let mut k = 1;
    while k < SUBSET_SIZES {
        let mut n = 1;
        while n < SET_SIZES {
            table[k][n] = table[k][n - 1] + table[k - 1][n - 1];
            n += 1;
        }
        k += 1;
    }
    table
};

/// C(n, k), the number of ways to choose `k` things of `n`.
#[inline(always)]
pub(crate) fn binomial(n: u32, k: u32) -> usize {
    BINOMIALS[k as usize % SUBSET_SIZES][n as usize % SET_SIZES] as usize
}

/// The place of `subset` among the [`subsets`] of `allowed` that have its size.
#[inline(always)]
pub(crate) fn rank(subset: Bitboard, allowed: Bitboard) -> usize {
    let mut rank = 0;
    let mut rest = subset;
    let mut k = 1;
    while !rest.is_empty() {
        let below_first = Bitboard::from_bits(rest.bits() - 1) - rest;
        rank += binomial((allowed & below_first).count(), k);
        rest = rest.without_first();
        k += 1;
    }
    rank
}

/// The inverse of [`rank`], for a subset of `size` squares.
#[inline(always)]
pub(crate) fn unrank(mut rank: usize, allowed: Bitboard, size: u32) -> Bitboard {
    let mut subset = Bitboard::EMPTY;
    let mut below = allowed;
    while subset.count() < size {
        let highest = Bitboard::from_bits(1 << below.bits().ilog2());
        below ^= highest;
        if let Some(rest) = rank.checked_sub(binomial(below.count(), size - subset.count())) {
            subset |= highest;
            rank = rest;
        }
    }
    subset
}

/// Every choice of `size` squares from `allowed`, by rank.
///
/// This is Gosper's hack, on the allowed squares only. Adding the lowest bit clears the lowest run of
/// squares and sets the square after it, and the rest of the run starts again from the bottom.
#[inline(always)]
pub(crate) fn subsets(allowed: Bitboard, size: u32) -> impl Iterator<Item = Bitboard> {
    std::iter::successors(Some(first_squares(allowed, size)), move |&subset| {
        // With the other bits set, the carry passes over them.
        let sum = (subset | !allowed).bits().wrapping_add(subset.first_only().bits());
        let carried = Bitboard::from_bits(sum) & allowed;
        (!carried.is_empty()).then(|| carried | first_squares(allowed, size - carried.count()))
    })
}

#[inline(always)]
fn first_squares(set: Bitboard, count: u32) -> Bitboard {
    let mut rest = set;
    for _ in 0..count {
        rest = rest.without_first();
    }
    set ^ rest
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_subset_comes_once_and_at_its_rank() {
        let allowed = Bitboard::from_dense(0x8143_0a95);
        for size in 0..SUBSET_SIZES as u32 {
            let all: Vec<Bitboard> = subsets(allowed, size).collect();
            assert_eq!(all.len(), binomial(allowed.count(), size));
            assert!(all.is_sorted());
            for (place, &subset) in all.iter().enumerate() {
                assert_eq!((subset & allowed).count(), size);
                assert_eq!(rank(subset, allowed), place);
                assert_eq!(unrank(place, allowed, size), subset);
            }
        }
    }
}
