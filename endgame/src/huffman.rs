//! Canonical Huffman codes that are decoded in place, from the middle of a mapped file.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

const MAX_BITS: usize = 32;

/// A symbol and the length of its code.
pub(crate) type Entry = (u32, u8);

/// The code lengths for the symbols with a count, in canonical order.
pub(crate) fn lengths(counts: &[u64]) -> Vec<Entry> {
    // No weight is under 2^-20 of the whole, which keeps every code within 32 bits.
    let floor = counts.iter().sum::<u64>() >> 20;
    let used: Vec<u32> = (0..counts.len() as u32).filter(|&it| counts[it as usize] > 0).collect();
    let weighted =
        |(node, &symbol): (usize, &u32)| Reverse((counts[symbol as usize].max(floor), node));
    let mut roots: BinaryHeap<_> = used.iter().enumerate().map(weighted).collect();
    let mut parents = vec![None; used.len()];
    while let (Some(Reverse(first)), Some(Reverse(second))) = (roots.pop(), roots.pop()) {
        let joined = parents.len();
        (parents[first.1], parents[second.1]) = (Some(joined), Some(joined));
        parents.push(None);
        roots.push(Reverse((first.0 + second.0, joined)));
    }
    let depth = |leaf: usize| std::iter::successors(parents[leaf], |&node| parents[node]).count();
    let mut entries: Vec<Entry> =
        used.iter().enumerate().map(|(leaf, &symbol)| (symbol, depth(leaf).max(1) as u8)).collect();
    entries.sort_by_key(|&(symbol, length)| (length, symbol));
    entries
}

/// Each entry's code, in the high bits of a 32-bit word.
pub(crate) fn codes(entries: &[Entry]) -> impl Iterator<Item = u64> {
    entries.iter().scan(0, |next, &(_, length)| {
        Some(std::mem::replace(next, *next + (1 << (MAX_BITS - usize::from(length)))))
    })
}

pub(crate) struct Decoder {
    symbols: Vec<u32>,
    /// By length: the first code that is longer, and the number of symbols that are no longer.
    ends: [(u64, u32); MAX_BITS + 1],
    /// The shortest code that can start with each byte.
    shortest: [u8; 256],
}

impl Decoder {
    /// `None` unless `entries` are a prefix code in canonical order.
    pub(crate) fn new(entries: &[Entry]) -> Option<Self> {
        let in_range = entries.iter().all(|&(_, length)| (1..=MAX_BITS as u8).contains(&length));
        if !in_range || !entries.is_sorted_by_key(|&(_, length)| length) {
            return None;
        }
        let mut ends = [(0, 0); MAX_BITS + 1];
        for length in 1..=MAX_BITS {
            let count = entries.partition_point(|entry| usize::from(entry.1) <= length) as u32;
            let (code, shorter) = ends[length - 1];
            ends[length] = (code + (u64::from(count - shorter) << (MAX_BITS - length)), count);
        }
        let shortest = |byte: usize| ends.partition_point(|end| end.0 <= (byte as u64) << 24) as u8;
        (ends[MAX_BITS].0 <= 1 << MAX_BITS).then(|| Self {
            symbols: entries.iter().map(|entry| entry.0).collect(),
            ends,
            shortest: std::array::from_fn(shortest),
        })
    }

    /// The symbol at the start of `window`, and its length in bits.
    #[inline(always)]
    pub(crate) fn decode(&self, window: u32) -> Option<(u32, usize)> {
        let mut length = usize::from(self.shortest[(window >> 24) as usize]);
        while self.ends.get(length)?.0 <= u64::from(window) {
            length += 1;
        }
        let (first_code, first_symbol) = self.ends[length - 1];
        let offset = (u64::from(window) - first_code) >> (MAX_BITS - length);
        Some((*self.symbols.get(first_symbol as usize + offset as usize)?, length))
    }
}
