//! Weaker levels look less far ahead and misjudge positions, so they walk into combinations and
//! choose poor plans. All but level 0 see what is about to be captured.

use crate::score::Margin;

/// Full strength. The lowest level is 0, for a small child.
pub const MAX_SKILL: u8 = 8;

/// How a level below full strength is weakened.
#[derive(Clone, Copy, PartialEq)]
struct Level {
    /// The last iteration.
    depth: u32,
    /// The largest error in an evaluation, in hundredths of a man.
    noise: i32,
}

/// From level 0 up.
const LEVELS: [Level; MAX_SKILL as usize] = [
    Level { depth: 1, noise: 2000 },
    Level { depth: 1, noise: 150 },
    Level { depth: 2, noise: 110 },
    Level { depth: 3, noise: 80 },
    Level { depth: 4, noise: 58 },
    Level { depth: 5, noise: 42 },
    Level { depth: 7, noise: 30 },
    Level { depth: 9, noise: 20 },
];

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Handicap {
    level: Level,
    seed: u64,
}

impl Handicap {
    /// `None` at full strength.
    pub(crate) fn for_skill(skill: u8, seed: u64) -> Option<Self> {
        let level = *LEVELS.get(usize::from(skill))?;
        Some(Self { level, seed })
    }

    pub(crate) fn last_iteration(self) -> u32 {
        self.level.depth
    }

    /// The error in judging the position with this key. It is the same each time.
    #[inline(always)]
    pub(crate) fn error(self, key: u64) -> Margin {
        const FIBONACCI_HASH: u64 = 0x9e37_79b9_7f4a_7c15;
        let [first, second, ..] = (key ^ self.seed).wrapping_mul(FIBONACCI_HASH).to_be_bytes();
        // The difference of two random bytes makes small errors likelier than large ones.
        Margin((i32::from(first) - i32::from(second)) * self.level.noise / 255)
    }
}
