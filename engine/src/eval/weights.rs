//! The network's shape and its inputs. docs/architecture.md describes the layers.

use bytemuck::{Pod, Zeroable};
use damka_board::Position;

use super::patterns::{PATTERN_SUMS, PATTERNS};

/// Own and other men, then own and other kings, on 32 squares as the side to move sees them.
pub const INPUTS: usize = 128;
/// The width of the first layer, which is the accumulator.
pub const SUMS: usize = 256;
/// The accumulator's two halves are clipped and multiplied, unit by unit.
pub const PRODUCTS: usize = SUMS / 2;
/// The width of the second layer.
pub const SECOND: usize = 32;
/// The width of the third layer.
pub const THIRD: usize = 32;
/// The number of first layers; see [`phase`].
pub const PHASES: usize = 3;
/// The number of heads; see [`bucket`].
pub const BUCKETS: usize = 12;
/// The integer that stands for 1.0 in the accumulator.
pub const SUM_SCALE: f32 = 255.0;
/// The products are shifted right by this many bits, so that each fits in seven.
pub const PRODUCT_SHIFT: u32 = 9;
/// The number that stands for 1.0 among the products.
pub const PRODUCT_SCALE: f32 = SUM_SCALE * SUM_SCALE / (1 << PRODUCT_SHIFT) as f32;
/// The integer that stands for 1.0 among the second layer's weights.
pub const WEIGHT_SCALE: f32 = 64.0;
/// The worth of a man in a score.
pub const MAN_VALUE: i32 = 100;
/// The doubt of an ordinary position, at which late move reductions are as their formula gives.
pub(crate) const USUAL_DOUBT: i32 = 12;

/// By the number of pieces, with no king on the board and with one. The last stands for any more.
const BUCKET_BY_PIECES: [[u8; 18]; 2] = [
    [0, 0, 0, 0, 0, 1, 2, 7, 7, 7, 8, 8, 9, 9, 10, 10, 10, 11],
    [0, 0, 0, 0, 0, 1, 2, 3, 3, 4, 4, 5, 5, 5, 6, 6, 6, 6],
];
const PHASE_BY_BUCKET: [u8; BUCKETS] = [0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 2];

/// Which head evaluates `position`.
#[inline(always)]
pub fn bucket(position: &Position) -> usize {
    let by_pieces = &BUCKET_BY_PIECES[usize::from(!position.kings().is_empty())];
    by_pieces[(position.piece_count() as usize).min(by_pieces.len() - 1)].into()
}

/// Which first layer feeds a bucket's head: the one for endings of up to six pieces, for larger
/// positions with a king, or for those with men alone.
#[inline(always)]
pub fn phase(bucket: usize) -> usize {
    PHASE_BY_BUCKET[bucket].into()
}

/// The accumulator is this many slices of [`PATTERN_SUMS`] sums.
pub const SLICES: usize = SUMS / PATTERN_SUMS;

/// Which slice a region's patterns add to. The regions take turns.
#[inline(always)]
pub fn slice_of(region: usize) -> usize {
    region % SLICES
}

/// Which word of [`inputs`] has the men.
pub const MEN_WORD: usize = 0;

/// The inputs that are on, a bit each: a word for the men and a word for the kings. In each, the
/// side to move has the low 32 bits and the other side the high ones.
#[inline(always)]
pub fn inputs(position: &Position) -> [u64; 2] {
    let seen = position.as_black();
    let side_by_side = |own: u32, other: u32| u64::from(own) | u64::from(other) << 32;
    let pieces = side_by_side(seen.own().dense(), seen.opponent().dense());
    let kings = seen.kings().dense();
    let king_squares = side_by_side(kings, kings);
    [pieces & !king_squares, pieces & king_squares]
}

/// The lead in material, in hundredths of a man, to which the network adds its own output.
#[inline(always)]
pub fn material([men, kings]: [u64; 2], king_value: i32) -> i32 {
    let lead = |word: u64| (word as u32).count_ones() as i32 - (word >> 32).count_ones() as i32;
    MAN_VALUE * lead(men) + king_value * lead(kings)
}

/// What makes the accumulator's sums, apart from the patterns.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct FirstLayer {
    /// What each input adds.
    pub rows: [[i16; SUMS]; INPUTS],
    /// The sums of an empty board.
    pub bias: [i16; SUMS],
}

/// The layers after the accumulator.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Head {
    /// By group of four products, then by unit, as byte dot-product instructions want them.
    pub second: [[[i8; 4]; SECOND]; PRODUCTS / 4],
    /// Added after scaling.
    pub second_bias: [f32; SECOND],
    /// By unit of the second layer, then by unit of the third.
    pub third: [[f32; THIRD]; SECOND],
    /// Added before clipping.
    pub third_bias: [f32; THIRD],
    /// For the score, in hundredths of a man.
    pub output: [f32; THIRD],
    /// For the doubt.
    pub doubt: [f32; THIRD],
    /// Added to the doubt.
    pub doubt_bias: f32,
    /// The score at which half the games are won, and the spread round it.
    pub chances: [f32; 2],
    reserved: [u32; 13],
}

/// All the numbers of a network, laid out as in its file.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Weights {
    /// By phase.
    pub first: [FirstLayer; PHASES],
    /// By bucket.
    pub heads: [Head; BUCKETS],
    /// In hundredths of a man.
    pub king_value: i32,
    reserved: [u32; 15],
    /// What each pattern adds to its region's slice of the accumulator.
    pub patterns: [[i8; PATTERN_SUMS]; PATTERNS],
}
