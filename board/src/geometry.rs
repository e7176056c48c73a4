//! The bit layout. Squares 1 to 32 take bits 0 to 34, with unused bits at 8, 17 and 26, so that a
//! diagonal step is the same rotation everywhere and a step off the board hits no square.

use crate::Color;
use crate::variant::Rules;

/// Every playable square.
pub const BOARD: u64 = sparse(u32::MAX);
/// The a1-h8 diagonal.
pub(crate) const LONG_DIAGONAL: u64 = 0x8888_8888;
/// Left rotations for the four diagonal steps. The first two lead toward rank 1.
pub(crate) const DIRECTIONS: [u32; 4] = [4, 5, 60, 59];

/// Spreads a set in which bit n is square n + 1 into the board's layout.
#[inline(always)]
pub const fn sparse(set: u32) -> u64 {
    let set = set as u64;
    (set & 0xff) | (set & 0xff00) << 1 | (set & 0xff_0000) << 2 | (set & 0xff00_0000) << 3
}

/// The inverse of [`sparse`].
#[inline(always)]
pub const fn dense(set: u64) -> u32 {
    ((set & 0xff) | (set >> 1 & 0xff00) | (set >> 2 & 0xff_0000) | (set >> 3 & 0xff00_0000)) as u32
}

/// The same squares after half a turn of the board.
#[inline(always)]
pub const fn turned(set: u64) -> u64 {
    set.reverse_bits() >> 29
}

/// The squares on which `color`'s men are crowned.
#[inline(always)]
pub const fn crowning_rank(color: Color) -> u64 {
    0xf << (31 * color as u32)
}

/// The two directions in which `color`'s men advance.
#[inline(always)]
pub(crate) const fn forward(color: Color) -> [u32; 2] {
    let black = color as u32;
    [60 - 56 * black, 59 - 54 * black]
}

/// The indices of the set bits, lowest first.
#[inline(always)]
pub fn bits(set: u64) -> impl Iterator<Item = u32> {
    Bits(set)
}

struct Bits(u64);

impl Iterator for Bits {
    type Item = u32;

    #[inline(always)]
    fn next(&mut self) -> Option<u32> {
        if self.0 == 0 {
            return None;
        }
        let bit = self.0.trailing_zeros();
        self.0 &= self.0 - 1;
        Some(bit)
    }
}

/// `from` and every square that its pieces reach over `empty` ones in one direction.
#[inline(always)]
pub(crate) fn slide(from: u64, empty: u64, direction: u32) -> u64 {
    let one = from | from.rotate_left(direction) & empty;
    let two_empty = empty & empty.rotate_left(direction);
    let three = one | one.rotate_left(2 * direction) & two_empty;
    let four_empty = two_empty & two_empty.rotate_left(2 * direction);
    three | three.rotate_left(4 * direction) & four_empty
}

/// The squares that a king on `from` reaches without capturing.
#[inline(always)]
pub fn king_steps<R: Rules>(from: u64, empty: u64) -> u64 {
    let mut reached = 0;
    for direction in DIRECTIONS {
        reached |=
            if R::FLYING { slide(from, empty, direction) } else { from.rotate_left(direction) };
    }
    reached & empty & !from
}
