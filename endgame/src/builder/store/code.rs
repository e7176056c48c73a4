//! Makes canonical Huffman codes, and writes their codewords.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::format::huffman::{CodeLength, WINDOW_BITS, windows_per_codeword};

/// No symbol weighs less than this share of the whole, which keeps every codeword within a window.
const LEAST_WEIGHT_DIVISOR: u64 = 1 << 20;

/// The Huffman code for the symbols that occur, in canonical order. `counts` is by symbol.
pub(super) fn huffman_code(counts: &[u64]) -> Vec<CodeLength> {
    let least_weight = counts.iter().sum::<u64>() / LEAST_WEIGHT_DIVISOR;
    let symbols: Vec<usize> = (0..counts.len()).filter(|&symbol| counts[symbol] > 0).collect();

    // Each tree is its weight and its root. Nodes are numbered as they are made, the leaves first.
    let weights = symbols.iter().map(|&symbol| counts[symbol].max(least_weight));
    let mut trees: BinaryHeap<Reverse<(u64, usize)>> = weights.zip(0..).map(Reverse).collect();
    let mut parents = vec![None; symbols.len()];
    while let Some(Reverse((first_weight, first))) = trees.pop()
        && let Some(Reverse((second_weight, second))) = trees.pop()
    {
        let root = parents.len();
        parents.push(None);
        (parents[first], parents[second]) = (Some(root), Some(root));
        trees.push(Reverse((first_weight + second_weight, root)));
    }

    let mut code = Vec::new();
    for (leaf, &symbol) in symbols.iter().enumerate() {
        let depth = std::iter::successors(parents[leaf], |&node| parents[node]).count();
        // A lone symbol is the root, but its codeword still needs a bit.
        code.push(CodeLength { symbol: symbol as u32, bits: depth.max(1) as u8 });
    }
    code.sort_by_key(|length| (length.bits, length.symbol));
    code
}

#[derive(Clone, Copy, Default)]
pub(super) struct Codeword {
    /// The codeword, left-aligned in a window.
    window: u64,
    bits: u8,
}

/// The codewords of `code`, by symbol.
pub(super) fn codewords(code: &[CodeLength]) -> Vec<Codeword> {
    let symbol_count = code.iter().map(|length| length.symbol as usize + 1).max().unwrap_or(0);
    let mut by_symbol = vec![Codeword::default(); symbol_count];
    let mut window = 0;
    for &CodeLength { symbol, bits } in code {
        by_symbol[symbol as usize] = Codeword { window, bits };
        window += windows_per_codeword(bits.into());
    }
    by_symbol
}

/// Packs codewords into bytes, the highest bit first.
#[derive(Default)]
pub(super) struct BitWriter {
    /// What is written, and room for more.
    buffer: Vec<u8>,
    whole_bytes: usize,
    block_start: usize,
    /// The bits that do not fill a byte yet, left-aligned.
    pending: u64,
    pending_bits: u8,
}

impl BitWriter {
    #[inline(always)]
    pub(super) fn write(&mut self, codeword: Codeword) {
        const LEFT_ALIGN: u8 = u64::BITS as u8 - WINDOW_BITS as u8;
        self.pending |= codeword.window << (LEFT_ALIGN - self.pending_bits);
        self.pending_bits += codeword.bits;
        // Storing all eight bytes spares a branch. Those that are not whole are stored again.
        let end = self.whole_bytes + size_of::<u64>();
        if self.buffer.len() < end {
            self.buffer.resize(2 * end, 0);
        }
        self.buffer[self.whole_bytes..end].copy_from_slice(&self.pending.to_be_bytes());
        self.whole_bytes += usize::from(self.pending_bits / 8);
        self.pending <<= self.pending_bits / 8 * 8;
        self.pending_bits %= 8;
    }

    /// Fills the last byte with zeros, and gives the bytes written since the last call.
    pub(super) fn end_block(&mut self) -> usize {
        self.whole_bytes += usize::from(self.pending_bits > 0);
        (self.pending, self.pending_bits) = (0, 0);
        self.whole_bytes - std::mem::replace(&mut self.block_start, self.whole_bytes)
    }

    pub(super) fn bytes(&self) -> &[u8] {
        &self.buffer[..self.whole_bytes]
    }
}
