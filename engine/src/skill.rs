//! Weaker levels look less far ahead and misjudge positions, so they walk into combinations and
//! choose poor plans. All but level 0 see what is about to be captured.

use crate::score::Margin;

/// Full strength. The lowest level is 0, for a small child.
pub const MAX_SKILL: u8 = 8;

/// How a level below full strength is weakened.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Handicap {
    /// The last iteration.
    pub(crate) depth: u32,
    /// The largest error in an evaluation, in hundredths of a man.
    noise: i32,
    seed: u64,
}

impl Handicap {
    /// `None` at full strength.
    pub(crate) fn for_skill(skill: u8, seed: u64) -> Option<Self> {
        let (depth, noise) = match skill {
            0 => (1, 2000),
            1 => (1, 150),
            2 => (2, 110),
            3 => (3, 80),
            4 => (4, 58),
            5 => (5, 42),
            6 => (7, 30),
            7 => (9, 20),
            MAX_SKILL.. => return None,
        };
        Some(Self { depth, noise, seed })
    }

    /// The error in judging the position with this key. It is the same each time.
    #[inline(always)]
    pub(crate) fn error(self, key: u64) -> Margin {
        const FIBONACCI_HASH: u64 = 0x9e37_79b9_7f4a_7c15;
        let [first, second, ..] = (key ^ self.seed).wrapping_mul(FIBONACCI_HASH).to_be_bytes();
        // The difference of two random bytes makes small errors likelier than large ones.
        Margin((i32::from(first) - i32::from(second)) * self.noise / 255)
    }
}
