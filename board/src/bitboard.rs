//! Sets of squares. Squares 1 to 32 take bits 0 to 34, and bits 8, 17 and 26 are unused:
//!
//! ```text
//! 8     0   1   2   3
//! 7   4   5   6   7  (8)
//! 6     9  10  11  12
//! 5  13  14  15  16 (17)
//! 4    18  19  20  21
//! 3  22  23  24  25 (26)
//! 2    27  28  29  30
//! 1  31  32  33  34
//!     a b c d e f g h
//! ```
//!
//! A diagonal step is then four or five bits from every square, and a step off the board lands on a
//! bit that is no square. So a whole set steps with one rotation, and no edge needs a test.

use std::num::NonZero;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not, Sub};

use crate::piece::Color;
use crate::square::{LAST_BIT, Square};

/// A set of squares, with `&`, `|`, `^`, `!` and, for the difference, `-`. A step or a `!` may set
/// bits that are no square, so its result is always intersected with real squares.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct Bitboard(u64);

impl Bitboard {
    /// No square.
    pub const EMPTY: Self = Self(0);
    /// Every square.
    pub const BOARD: Self = Self::from_dense(u32::MAX);
    /// The a1-h8 diagonal.
    pub(crate) const LONG_DIAGONAL: Self = Self(0x8888_8888);

    /// From bits in the board's layout.
    #[inline(always)]
    pub const fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    /// Its bits in the board's layout.
    #[inline(always)]
    pub const fn bits(self) -> u64 {
        self.0
    }

    /// From 32 bits with no gaps, in which bit n is square n + 1.
    #[inline(always)]
    pub const fn from_dense(dense: u32) -> Self {
        let set = dense as u64;
        Self((set & 0xff) | (set & 0xff00) << 1 | (set & 0xff_0000) << 2 | (set & 0xff00_0000) << 3)
    }

    /// The inverse of [`Bitboard::from_dense`].
    #[inline(always)]
    pub const fn dense(self) -> u32 {
        let set = self.0;
        ((set & 0xff) | (set >> 1 & 0xff00) | (set >> 2 & 0xff_0000) | (set >> 3 & 0xff00_0000))
            as u32
    }

    /// One square.
    #[inline(always)]
    pub const fn of(square: Square) -> Self {
        Self(1 << square.0)
    }

    /// The squares on which `color`'s men are crowned.
    #[inline(always)]
    pub const fn crowning_rank(color: Color) -> Self {
        // Rank 8 is bits 0 to 3, and rank 1 starts at bit 31.
        Self(0xf << (31 * color as u32))
    }

    /// Whether it has no square.
    #[inline(always)]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    pub(crate) const fn is_single(self) -> bool {
        self.0.is_power_of_two()
    }

    /// The number of its squares.
    #[inline(always)]
    pub const fn count(self) -> u32 {
        self.0.count_ones()
    }

    /// Whether it has `square`.
    #[inline(always)]
    pub const fn contains(self, square: Square) -> bool {
        self.0 >> square.0 & 1 != 0
    }

    /// Whether the two have a square in common.
    #[inline(always)]
    pub const fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// Its square with the lowest number. It must have one.
    #[inline(always)]
    pub const fn first(self) -> Square {
        Square(self.0.trailing_zeros() as u8)
    }

    /// Only its first square, or nothing if it has none.
    #[inline(always)]
    pub const fn first_only(self) -> Self {
        Self(self.0 & self.0.wrapping_neg())
    }

    /// All but its first square.
    #[inline(always)]
    pub const fn without_first(self) -> Self {
        Self(self.0 & self.0.wrapping_sub(1))
    }

    /// Its squares, by number.
    #[inline(always)]
    pub fn squares(self) -> impl Iterator<Item = Square> {
        bits(self.0).map(|bit| Square(bit as u8))
    }

    /// Its squares, by number, each as a set.
    #[inline(always)]
    pub fn singles(self) -> impl Iterator<Item = Self> {
        bits(self.0).map(|bit| Self(1 << bit))
    }

    /// The same squares after half a turn of the board.
    #[inline(always)]
    pub const fn turned(self) -> Self {
        Self(self.0.reverse_bits() >> (u64::BITS - 1 - LAST_BIT as u32))
    }

    /// Every square moved one step.
    #[inline(always)]
    pub const fn step(self, direction: Direction) -> Self {
        self.steps(1, direction)
    }

    /// Every square moved one step against `direction`.
    #[inline(always)]
    pub const fn step_back(self, direction: Direction) -> Self {
        Self(self.0.rotate_right(direction.rotation))
    }

    /// Every square moved `count` steps. The squares on the way must be known to be on the board.
    #[inline(always)]
    pub(crate) const fn steps(self, count: u32, direction: Direction) -> Self {
        Self(self.0.rotate_left(count * direction.rotation))
    }

    /// These squares, and all that they reach over `empty` ones in `direction`. The reach doubles
    /// in each round (a Kogge-Stone fill), so three rounds cover the seven steps of a diagonal.
    #[inline(always)]
    pub fn slide(self, direction: Direction, empty: Self) -> Self {
        let within_one = self | self.step(direction) & empty;
        let two_empty = empty & empty.step(direction);
        let within_three = within_one | within_one.steps(2, direction) & two_empty;
        let four_empty = two_empty & two_empty.steps(2, direction);
        within_three | within_three.steps(4, direction) & four_empty
    }
}

macro_rules! set_operation {
    ($trait:ident $method:ident, $assign_trait:ident $assign_method:ident) => {
        impl $trait for Bitboard {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }

        impl $assign_trait for Bitboard {
            #[inline(always)]
            fn $assign_method(&mut self, other: Self) {
                self.0.$assign_method(other.0);
            }
        }
    };
}

set_operation!(BitAnd bitand, BitAndAssign bitand_assign);
set_operation!(BitOr bitor, BitOrAssign bitor_assign);
set_operation!(BitXor bitxor, BitXorAssign bitxor_assign);

impl Not for Bitboard {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

impl Sub for Bitboard {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self & !other
    }
}

/// One of the four ways along the diagonals, as White sees the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Direction {
    /// The left rotation that makes a step.
    rotation: u32,
}

impl Direction {
    const DOWN_LEFT: Self = Self { rotation: 4 };
    const DOWN_RIGHT: Self = Self { rotation: 5 };
    const UP_RIGHT: Self = Self::DOWN_LEFT.opposite();
    const UP_LEFT: Self = Self::DOWN_RIGHT.opposite();
    /// All four.
    pub const ALL: [Self; 4] = [Self::DOWN_LEFT, Self::DOWN_RIGHT, Self::UP_RIGHT, Self::UP_LEFT];

    /// The two in which `color`'s men advance: to their own right, and to their own left.
    #[inline(always)]
    pub const fn forward(color: Color) -> [Self; 2] {
        // Arithmetic chooses between White's and Black's, since a branch could not be predicted.
        #[inline(always)]
        const fn choose(color: Color, white: Direction, black: Direction) -> Direction {
            let difference = white.rotation - black.rotation;
            Direction { rotation: white.rotation - difference * color as u32 }
        }
        [
            choose(color, Self::UP_RIGHT, Self::DOWN_LEFT),
            choose(color, Self::UP_LEFT, Self::DOWN_RIGHT),
        ]
    }

    /// All four, `color`'s forward ones first. Opposite directions are two places apart.
    #[inline(always)]
    pub(crate) const fn forward_first(color: Color) -> [Self; 4] {
        let [right, left] = Self::forward(color);
        [right, left, right.opposite(), left.opposite()]
    }

    /// The way back.
    #[inline(always)]
    pub const fn opposite(self) -> Self {
        Self { rotation: u64::BITS - self.rotation }
    }

    /// The square from which a step in this direction leads to `square`. There must be one.
    #[inline(always)]
    pub(crate) const fn square_before(self, square: Square) -> Square {
        Square(((square.0 as u32).wrapping_sub(self.rotation) % u64::BITS) as u8)
    }
}

/// The indices of a word's set bits, lowest first.
#[inline(always)]
pub fn bits(mut word: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let bit = NonZero::new(word)?.trailing_zeros();
        word &= word - 1;
        Some(bit)
    })
}
