//! Run-length coding: a block of values is a list of runs, and each run is one Huffman symbol.

use super::huffman::{Decoder, WINDOW_BITS};
use crate::material::Material;
use crate::value::Value;

/// The indices in a block. A probe decodes half a block on average.
pub(crate) const BLOCK_LENGTH: usize = 1024;
/// The zeros after the last block, so that every read can take a whole `u64`.
pub(crate) const PADDING_BYTES: usize = size_of::<u64>();

/// A run's outcome says much about the next run, so there is a Huffman code for each context: after
/// a draw, after a loss and after a win.
pub(crate) const CONTEXTS: usize = 3;
/// A block starts as if a draw came before it.
pub(crate) const FIRST_CONTEXT: usize = 0;

/// The lengths that a run can have. Any other is made of several runs.
const RUN_LENGTHS: [u16; 64] = [
    1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26,
    27, 28, 29, 30, 32, 35, 38, 42, 46, 50, 54, 58, 63, 69, 75, 81, 87, 95, 104, 113, 124, 136,
    150, 166, 184, 204, 228, 256, 288, 324, 364, 410, 464, 530, 610, 710, 840, 1024,
];

/// By a number of indices, the place of the longest run length that is no greater.
static LONGEST_CLASS_WITHIN: [u8; BLOCK_LENGTH + 1] = {
    let mut classes = [0; BLOCK_LENGTH + 1];
    let mut room = 2;
    while room <= BLOCK_LENGTH {
        let class = classes[room - 1];
        classes[room] = class + (RUN_LENGTHS[class as usize + 1] as usize == room) as u8;
        room += 1;
    }
    classes
};

impl Material {
    pub(crate) fn block_count(self) -> usize {
        self.index_count().div_ceil(BLOCK_LENGTH)
    }
}

/// Consecutive indices that have one value.
#[derive(Clone, Copy)]
pub(crate) struct Run {
    pub(crate) value: Value,
    /// A place in [`RUN_LENGTHS`].
    length_class: usize,
}

impl Run {
    /// The longest run that covers at most `room` indices.
    #[inline(always)]
    pub(crate) fn longest_within(room: u16, value: Value) -> Self {
        Self { value, length_class: LONGEST_CLASS_WITHIN[usize::from(room)].into() }
    }

    fn from_symbol(symbol: usize) -> Self {
        Self {
            value: Value::from_code((symbol / RUN_LENGTHS.len()) as u16),
            length_class: symbol % RUN_LENGTHS.len(),
        }
    }

    pub(crate) fn symbol(self) -> usize {
        usize::from(self.value.code()) * RUN_LENGTHS.len() + self.length_class
    }

    #[inline(always)]
    pub(crate) fn length(self) -> u16 {
        RUN_LENGTHS[self.length_class]
    }

    /// The context of the run that follows this one.
    pub(crate) fn next_context(self) -> usize {
        usize::from(self.value.without_distance().code())
    }
}

/// How far a block has been read.
#[derive(Clone, Copy, bytemuck::Zeroable)]
pub(crate) struct Cursor {
    bits_read: usize,
    context: usize,
}

impl Default for Cursor {
    fn default() -> Self {
        Self { bits_read: 0, context: FIRST_CONTEXT }
    }
}

/// Decodes the runs of one block. It does not know where they end: the caller counts their lengths.
pub(crate) struct RunReader<'a> {
    decoders: &'a [Decoder; CONTEXTS],
    bytes: &'a [u8],
    pub(crate) cursor: Cursor,
}

impl<'a> RunReader<'a> {
    /// `bytes` is the block and the [`PADDING_BYTES`] bytes after it.
    pub(crate) fn new(decoders: &'a [Decoder; CONTEXTS], bytes: &'a [u8]) -> Self {
        Self { decoders, bytes, cursor: Cursor::default() }
    }

    /// `None` if the bytes run out or hold no codeword, which means damage.
    #[inline(always)]
    pub(crate) fn next_run(&mut self) -> Option<Run> {
        let Cursor { bits_read, context } = self.cursor;
        let unread = self.bytes.get(bits_read / 8..)?;
        let word = u64::from_be_bytes(*unread.first_chunk()?) << (bits_read % 8);
        let window = (word >> (u64::BITS as usize - WINDOW_BITS)) as u32;
        let decoded = self.decoders[context].decode(window)?;
        let run = Run::from_symbol(decoded.symbol as usize);
        let bits_read = bits_read + usize::from(decoded.bits);
        self.cursor = Cursor { bits_read, context: run.next_context() };
        Some(run)
    }
}
