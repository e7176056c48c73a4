//! Decodes canonical Huffman codes.
//!
//! A canonical code is fixed by the lengths of its codewords: the symbols are sorted by length, and
//! take the codewords in rising order. Codewords are kept left-aligned in a window of 32 bits. One
//! of n bits then owns 2^(32 - n) consecutive windows, and a comparison finds a window's length.

/// No codeword is longer.
pub(crate) const WINDOW_BITS: usize = 32;
/// Brings a window's first byte down to the lowest bits.
const FIRST_BYTE_SHIFT: usize = WINDOW_BITS - 8;

/// A symbol and the length of its codeword. A list of these, shortest first, is a code.
#[derive(Clone, Copy)]
pub(crate) struct CodeLength {
    pub(crate) symbol: u32,
    pub(crate) bits: u8,
}

/// How many windows start with a given codeword of this length.
pub(crate) fn windows_per_codeword(bits: usize) -> u64 {
    1 << (WINDOW_BITS - bits)
}

/// Where the codewords of one length end, and the longer ones begin.
#[derive(Clone, Copy, Default)]
struct Boundary {
    window: u64,
    /// A place in [`Decoder::symbols`].
    place: u32,
}

pub(crate) struct Decoder {
    /// In the order of their codewords.
    symbols: Vec<u32>,
    /// By length.
    boundaries: [Boundary; WINDOW_BITS + 1],
    /// By a window's first byte, the least length that its codeword can have.
    shortest: [u8; 256],
}

impl Decoder {
    /// `None` unless `code` is a prefix code in canonical order.
    pub(crate) fn new(code: &[CodeLength]) -> Option<Self> {
        let lengths = 1..=WINDOW_BITS;
        let in_range = code.iter().all(|length| lengths.contains(&usize::from(length.bits)));
        if !in_range || !code.is_sorted_by_key(|length| length.bits) {
            return None;
        }

        let mut boundaries = [Boundary::default(); WINDOW_BITS + 1];
        for bits in lengths {
            let start = boundaries[bits - 1];
            let place = code.partition_point(|length| usize::from(length.bits) <= bits) as u32;
            let window = start.window + u64::from(place - start.place) * windows_per_codeword(bits);
            boundaries[bits] = Boundary { window, place };
        }
        // Kraft's inequality: the codewords cannot own more windows than there are.
        if boundaries[WINDOW_BITS].window > 1 << WINDOW_BITS {
            return None;
        }

        let shortest = std::array::from_fn(|byte| {
            let lowest_window = (byte as u64) << FIRST_BYTE_SHIFT;
            boundaries.partition_point(|boundary| boundary.window <= lowest_window) as u8
        });
        let symbols = code.iter().map(|length| length.symbol).collect();
        Some(Self { symbols, boundaries, shortest })
    }

    /// The symbol whose codeword starts `window`, if any does.
    #[inline(always)]
    pub(crate) fn decode(&self, window: u32) -> Option<CodeLength> {
        let window = u64::from(window);
        let mut bits = usize::from(self.shortest[(window >> FIRST_BYTE_SHIFT) as usize]);
        while self.boundaries.get(bits)?.window <= window {
            bits += 1;
        }
        let start = self.boundaries[bits - 1];
        let codewords_before = (window - start.window) >> (WINDOW_BITS - bits);
        let symbol = *self.symbols.get(start.place as usize + codewords_before as usize)?;
        Some(CodeLength { symbol, bits: bits as u8 })
    }
}
