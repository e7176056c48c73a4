//! Compresses values as Huffman-coded runs, in blocks that are decoded one at a time. Indices
//! without a value join whichever run reaches them.

use rayon::prelude::*;

use crate::huffman::{self, Decoder, Entry};
use crate::value::Value;

/// Values per block.
pub(crate) const BLOCK: usize = 1024;
/// The code depends on whether the run before was of draws, losses or wins.
pub(crate) const CONTEXTS: usize = 3;
/// Zeros after the last block, so that every read can take a whole word.
pub(crate) const PADDING: usize = 8;

/// The lengths that a run can have. A symbol is a value times 64 plus a place in this list.
const RUNS: [u16; 64] = [
    1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26,
    27, 28, 29, 30, 32, 35, 38, 42, 46, 50, 54, 58, 63, 69, 75, 81, 87, 95, 104, 113, 124, 136,
    150, 166, 184, 204, 228, 256, 288, 324, 364, 410, 464, 530, 610, 710, 840, 1024,
];

/// The codes, where each block starts in `bytes` and where the last ends, and the blocks.
pub(crate) struct Encoded {
    pub(crate) codes: [Vec<Entry>; CONTEXTS],
    pub(crate) offsets: Vec<usize>,
    pub(crate) bytes: Vec<u8>,
}

/// Calls `emit` with the context and the symbol of each run of one block.
fn runs(
    block: usize,
    size: usize,
    value_at: &impl Fn(usize) -> Option<Value>,
    mut emit: impl FnMut(usize, usize),
) {
    let (first, mut start, mut context) = (block * BLOCK, 0, 0);
    // Gathered without a branch, since gaps come at random.
    let (mut known, mut count) = ([(0_u16, Value::DRAW); BLOCK], 0);
    for offset in 0..BLOCK.min(size - first) {
        let value = value_at(first + offset);
        known[count] = (offset as u16, value.unwrap_or_default());
        count += usize::from(value.is_some());
    }
    let mut rest = &known[..count.max(1)];
    while let Some(&(_, value)) = rest.first() {
        let same = rest.iter().take_while(|it| it.1 == value).count();
        let room = rest.get(same).map_or(BLOCK as u16, |other| other.0 - start);
        let run = RUNS.partition_point(|&length| length <= room) - 1;
        emit(context, usize::from(value.0) * RUNS.len() + run);
        (start, context) = (start + RUNS[run], usize::from(value.without_distance().0));
        rest = &rest[rest[..same].partition_point(|it| it.0 < start)..];
    }
}

fn count_symbols(
    size: usize,
    value_at: &(impl Fn(usize) -> Option<Value> + Sync),
) -> [Vec<u64>; CONTEXTS] {
    let add = |counts: &mut Vec<u64>, symbol: usize, count: u64| {
        counts.resize(counts.len().max(symbol + 1), 0);
        counts[symbol] += count;
    };
    let count_block = |mut counts: [Vec<u64>; CONTEXTS], block: usize| {
        runs(block, size, value_at, |context, symbol| add(&mut counts[context], symbol, 1));
        counts
    };
    let merge = |mut total: [Vec<u64>; CONTEXTS], part: [Vec<u64>; CONTEXTS]| {
        for (total, part) in total.iter_mut().zip(part) {
            part.into_iter().enumerate().for_each(|(symbol, count)| add(total, symbol, count));
        }
        total
    };
    let blocks = (0..size.div_ceil(BLOCK)).into_par_iter();
    blocks.fold(Default::default, count_block).reduce(Default::default, merge)
}

pub(crate) fn encode(size: usize, value_at: impl Fn(usize) -> Option<Value> + Sync) -> Encoded {
    let counts = count_symbols(size, &value_at);
    let codes = counts.each_ref().map(|counts| huffman::lengths(counts));
    let mut by_symbol = counts.map(|counts| vec![(0, 0); counts.len()]);
    for (by_symbol, entries) in by_symbol.iter_mut().zip(&codes) {
        for (&(symbol, length), code) in entries.iter().zip(huffman::codes(entries)) {
            by_symbol[symbol as usize] = (code, length);
        }
    }
    let encode_block = |block: usize| {
        let (mut bytes, mut waiting, mut bits) = (Vec::new(), 0_u64, 0);
        runs(block, size, &value_at, |context, symbol| {
            let (code, length) = by_symbol[context][symbol];
            waiting |= code << (32 - bits);
            bits += length;
            while bits >= 8 {
                bytes.push((waiting >> 56) as u8);
                (waiting, bits) = (waiting << 8, bits - 8);
            }
        });
        bytes.extend((bits > 0).then_some((waiting >> 56) as u8));
        bytes
    };
    let blocks: Vec<Vec<u8>> =
        (0..size.div_ceil(BLOCK)).into_par_iter().map(encode_block).collect();
    let mut offsets = vec![0];
    blocks.iter().for_each(|block| offsets.push(offsets[offsets.len() - 1] + block.len()));
    let mut bytes = blocks.concat();
    bytes.extend([0; PADDING]);
    Encoded { codes, offsets, bytes }
}

/// Reads the runs of one block. It ends early if the bytes are not a block.
pub(crate) struct Runs<'a> {
    decoders: &'a [Decoder; CONTEXTS],
    bytes: &'a [u8],
    bit: usize,
    context: usize,
}

impl<'a> Runs<'a> {
    /// `bytes` is the block and the [`PADDING`] bytes after it.
    #[inline(always)]
    pub(crate) fn new(decoders: &'a [Decoder; CONTEXTS], bytes: &'a [u8]) -> Self {
        Self { decoders, bytes, bit: 0, context: 0 }
    }
}

impl Iterator for Runs<'_> {
    type Item = (Value, usize);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        let word = u64::from_be_bytes(*self.bytes.get(self.bit / 8..)?.first_chunk()?);
        let (symbol, length) =
            self.decoders[self.context].decode((word << (self.bit % 8) >> 32) as u32)?;
        let value = Value((symbol as usize / RUNS.len()) as u16);
        self.bit += length;
        self.context = usize::from(value.without_distance().0);
        Some((value, usize::from(RUNS[symbol as usize % RUNS.len()])))
    }
}
