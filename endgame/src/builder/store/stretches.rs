//! A quick first compression, which keeps all that the final one needs.
//!
//! No probe asks for a hole or for a position with a capture due. Any value will do for those, so
//! they do not end a stretch.

use bytemuck::{Pod, Zeroable};

use crate::builder::solve::Cell;
use crate::format::runs::BLOCK_LENGTH;
use crate::value::Value;

const OFFSET_BITS: u32 = BLOCK_LENGTH.ilog2();

/// Indices in one block whose quiet positions all have one value. The first and the last are quiet.
/// There is room for wins of 4,000 plies, and none is known to be a tenth as long.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Stretch(pub(super) u32);

impl Stretch {
    fn new(value: Value, first: u16, last: u16) -> Self {
        let start = u32::from(value.code()) << OFFSET_BITS | u32::from(first);
        Self(start << OFFSET_BITS | u32::from(last))
    }

    pub(crate) fn value(self) -> Value {
        Value::from_code((self.0 >> (2 * OFFSET_BITS)) as u16)
    }

    /// Its first offset in the block.
    pub(crate) fn first(self) -> usize {
        (self.0 >> OFFSET_BITS) as usize % BLOCK_LENGTH
    }

    pub(crate) fn last(self) -> usize {
        self.0 as usize % BLOCK_LENGTH
    }
}

/// Scratch space for finding stretches.
pub(super) struct StretchFinder {
    /// The quiet positions, with their offsets in the block.
    quiet: [(Cell, u16); BLOCK_LENGTH],
    /// The places in `quiet` at which a stretch ends.
    ends: [u16; BLOCK_LENGTH],
}

impl StretchFinder {
    pub(super) fn new() -> Self {
        Self { quiet: [(Cell::DRAW, 0); BLOCK_LENGTH], ends: [0; BLOCK_LENGTH] }
    }

    /// The stretches of `positions`, which lie in one block from `first_offset` on.
    #[inline(always)]
    pub(super) fn find(
        &mut self,
        positions: &[Cell],
        first_offset: usize,
    ) -> impl ExactSizeIterator<Item = Stretch> {
        // In both loops a branch would be mispredicted, so what is not wanted is written too, and
        // then overwritten. The remainders change nothing, but they spare bounds checks.
        let mut quiet_count = 0;
        for (place, &cell) in positions.iter().enumerate() {
            self.quiet[quiet_count % BLOCK_LENGTH] = (cell, (first_offset + place) as u16);
            quiet_count += usize::from(!cell.is_fixed());
        }
        let mut end_count = 0;
        for (place, neighbours) in self.quiet[..quiet_count].windows(2).enumerate() {
            self.ends[end_count % BLOCK_LENGTH] = place as u16;
            end_count += usize::from(neighbours[0].0 != neighbours[1].0);
        }
        if let Some(last_place) = quiet_count.checked_sub(1) {
            self.ends[end_count] = last_place as u16;
            end_count += 1;
        }

        let mut start = 0;
        let quiet = &self.quiet;
        self.ends[..end_count].iter().map(move |&end| {
            let (cell, first) = quiet[start % BLOCK_LENGTH];
            let (_, last) = quiet[usize::from(end) % BLOCK_LENGTH];
            start = usize::from(end) + 1;
            Stretch::new(cell.value(), first, last)
        })
    }
}
