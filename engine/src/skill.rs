//! Weaker levels look less far ahead and misjudge positions, so they walk into combinations and
//! choose poor plans, but they see what is about to be captured.

/// Full strength. The lowest level is 1.
pub const MAX_SKILL: u8 = 8;

#[derive(Clone, Copy)]
pub(crate) struct Handicap {
    pub(crate) depth: u32,
    /// The largest error of judgement, in hundredths of a man.
    noise: i32,
    seed: u64,
}

impl Handicap {
    pub(crate) fn for_skill(skill: u8, seed: u64) -> Option<Self> {
        const LEVELS: [(u32, i32); MAX_SKILL as usize - 1] =
            [(1, 150), (2, 110), (3, 80), (4, 58), (5, 42), (7, 30), (9, 20)];
        let &(depth, noise) = LEVELS.get(usize::from(skill.saturating_sub(1)))?;
        Some(Self { depth, noise, seed })
    }

    /// The error in judging the position with this key. It is the same each time.
    #[inline(always)]
    pub(crate) fn error(self, key: u64) -> i32 {
        let mixed = (key ^ self.seed).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        ((mixed >> 56) as i32 - (mixed >> 48 & 255) as i32) * self.noise / 255
    }
}
