//! The network's pattern inputs. The board is covered by overlapping regions of six squares, and
//! each arrangement of men in a region has weights of its own. Shots, locks and outposts are such
//! arrangements, which a sum over single squares learns only slowly.

use damka_board::raw::bits;

/// A region is three ranks high and four files wide. One starts on each rank that leaves room.
const FIRST_RANKS: usize = 6;
const RANKS: usize = 3;
/// The dark squares in a rank of the board, and in a rank of a region.
const BOARD_COLUMNS: usize = 4;
const COLUMNS: usize = 2;
const FIRST_COLUMNS: usize = BOARD_COLUMNS - COLUMNS + 1;
const SQUARES: usize = 32;

/// The number of regions.
pub const REGIONS: usize = FIRST_RANKS * FIRST_COLUMNS;
/// The arrangements of all the regions together.
pub const PATTERNS: usize = NUMBERING.patterns;
/// A pattern adds to this many of the first layer's sums.
pub const PATTERN_SUMS: usize = 64;

/// The regions, padded to whole vector registers.
const LANES: usize = 32;

/// Each square of a region is a digit of its pattern, and one region's patterns follow another's.
struct Numbering {
    /// Each region's first pattern, which has no men.
    empty: [u16; LANES],
    /// What a man adds to the pattern of each region, by the man's input.
    digits: [[u16; LANES]; 2 * SQUARES],
    patterns: usize,
}

static NUMBERING: Numbering = {
    let mut numbering =
        Numbering { empty: [0; LANES], digits: [[0; LANES]; 2 * SQUARES], patterns: 0 };
    let mut region = 0;
    while region < REGIONS {
        let corner = region / FIRST_COLUMNS * BOARD_COLUMNS + region % FIRST_COLUMNS;
        let mut place_value = 1;
        let mut place = 0;
        while place < RANKS * COLUMNS {
            let square = corner + place / COLUMNS * BOARD_COLUMNS + place % COLUMNS;
            // A back rank can hold only one side's men, so its digits are binary.
            let is_on_back_rank = square < BOARD_COLUMNS || square >= SQUARES - BOARD_COLUMNS;
            let base = if is_on_back_rank { 2 } else { 3 };
            numbering.digits[square][region] = place_value;
            numbering.digits[SQUARES + square][region] = (base - 1) * place_value;
            place_value *= base;
            place += 1;
        }
        numbering.empty[region] = numbering.patterns as u16;
        numbering.patterns += place_value as usize;
        region += 1;
    }
    numbering
};

/// The pattern that each region shows.
#[derive(Clone, Copy)]
pub struct Patterns([u16; LANES]);

impl Patterns {
    /// Those of an empty board.
    pub const EMPTY: Self = Self(NUMBERING.empty);

    /// Goes from the men `before` to the men `now`. Each has a bit for each input that is on.
    #[inline(always)]
    pub fn change_men(&mut self, before: u64, now: u64) {
        // The remainder changes nothing, but it spares a bounds check.
        let digits_of = |bit: u32| &NUMBERING.digits[bit as usize % (2 * SQUARES)];
        let mut patterns = self.0;
        for added in bits(now & !before) {
            for (pattern, digit) in patterns.iter_mut().zip(digits_of(added)) {
                *pattern = pattern.wrapping_add(*digit);
            }
        }
        for removed in bits(before & !now) {
            for (pattern, digit) in patterns.iter_mut().zip(digits_of(removed)) {
                *pattern = pattern.wrapping_sub(*digit);
            }
        }
        self.0 = patterns;
    }

    /// The number of the pattern in `region`.
    #[inline(always)]
    pub fn of(&self, region: usize) -> usize {
        self.0[region].into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_man_is_a_digit_in_each_region_that_has_its_square() {
        let mut patterns = Patterns::EMPTY;
        // An own man on square 6, and the opponent's on 32.
        patterns.change_men(0, 1 << 5 | 1 << 63);
        let within = |region| patterns.of(region) - Patterns::EMPTY.of(region);
        let shown: Vec<_> = (0..REGIONS).map(within).collect();
        assert_eq!(shown, [12, 4, 0, 3, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 162]);
    }
}
