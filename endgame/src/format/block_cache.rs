//! The blocks that a thread has lately decoded. The kings are an index's low digits, so
//! while only they move, the same few blocks are asked for again and again.

use damka_board::raw::split_mix;

use super::id::FileId;
use super::runs::{BLOCK_LENGTH, Cursor, Run};
use crate::value::Value;

const SLOTS: usize = 1 << 11;
/// Most runs are short. Writing this many values at a time overshoots, but spares branches.
const STRIDE: usize = 32;
const TOO_LONG: u8 = u8::MAX;

/// Makes many probes of similar positions quicker. It serves one variant, and takes 2 MB as it fills.
pub struct BlockCache(Vec<Block>);

/// A block, as far as it has been needed.
#[derive(Clone, Copy, bytemuck::Zeroable)]
pub(super) struct Block {
    /// Never 0 once it is used.
    name: u64,
    pub(super) cursor: Cursor,
    pub(super) decoded: usize,
    codes: [u8; BLOCK_LENGTH + STRIDE],
}

impl Default for BlockCache {
    fn default() -> Self {
        Self(bytemuck::zeroed_vec(SLOTS))
    }
}

impl BlockCache {
    #[inline(always)]
    pub(super) fn block(&mut self, file: FileId, number: usize) -> &mut Block {
        let name =
            (number as u64) << u16::BITS | (file.material.key() << 1 | file.kind as usize) as u64;
        let block = &mut self.0[split_mix(name) as usize % SLOTS];
        if block.name != name {
            (block.name, block.cursor, block.decoded) = (name, Cursor::default(), 0);
        }
        block
    }
}

impl Block {
    #[inline(always)]
    pub(super) fn push(&mut self, run: Run) {
        let end = BLOCK_LENGTH.min(self.decoded + usize::from(run.length()));
        while self.decoded < end {
            self.codes[self.decoded..][..STRIDE]
                .fill(run.value.code().try_into().unwrap_or(TOO_LONG));
            self.decoded += STRIDE;
        }
        self.decoded = end;
    }

    /// `None` if it is too long a distance for the cache.
    #[inline(always)]
    pub(super) fn value(&self, offset: usize) -> Option<Value> {
        (self.codes[offset] != TOO_LONG).then(|| Value::from_code(self.codes[offset].into()))
    }
}
