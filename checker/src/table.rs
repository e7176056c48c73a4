//! One file of the endgame tables.

use std::fs::File;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use anyhow::{Context, Result, ensure};
use memmap2::Mmap;

use crate::fields::Fields;
use crate::value::Value;

pub(crate) const BLOCK: u64 = 1024;
/// The bytes of the body that one checksum covers.
const PAGE: usize = 16_384;
/// The bits of a codeword that are looked up at once.
const PREFIX: u32 = 10;
/// The lengths of the classes from 30 on.
const LONG_RUNS: [u16; 34] = [
    32, 35, 38, 42, 46, 50, 54, 58, 63, 69, 75, 81, 87, 95, 104, 113, 124, 136, 150, 166, 184, 204,
    228, 256, 288, 324, 364, 410, 464, 530, 610, 710, 840, 1024,
];

struct Codeword {
    /// The highest 32 bits that start with it.
    last: u32,
    bits: u8,
    run: u16,
    value: u16,
}

/// A canonical Huffman code.
struct Code {
    words: Vec<Codeword>,
    /// For each prefix, the first word that may match it.
    first: Vec<u32>,
}

impl Code {
    fn read(header: &mut Fields, highest_value: u64) -> Result<Code> {
        let count = header.number(4)?;
        ensure!(count <= 64 * (highest_value + 1), "a code has too many entries");
        let mut words: Vec<Codeword> = Vec::new();
        let mut end = 0_u64;
        for _ in 0..count {
            let entry = header.number(4)?;
            let (value, class, bits) = (entry >> 14, (entry >> 8) as usize % 64, entry as u8);
            let shortest = words.last().map_or(1, |word| word.bits);
            ensure!((shortest..=32).contains(&bits) && value <= highest_value, "a code is faulty");
            end += 1 << (32 - bits);
            let last = u32::try_from(end - 1).ok().context("a code has too many short words")?;
            let run = if class < 30 { class as u16 + 1 } else { LONG_RUNS[class - 30] };
            words.push(Codeword { last, bits, run, value: value as u16 });
        }
        let first = |prefix| words.partition_point(|word| word.last >> (32 - PREFIX) < prefix);
        Ok(Code { first: (0..1 << PREFIX).map(|prefix| first(prefix) as u32).collect(), words })
    }
}

/// A block, decoded as far as it has been needed.
#[derive(Clone, Default)]
pub(crate) struct Block {
    name: (usize, u64),
    values: Vec<u16>,
    bits_read: usize,
}

pub(crate) struct Table {
    file: Mmap,
    body_start: usize,
    offset_size: u64,
    blocks: u64,
    codes: [Code; 3],
    /// Each page's checksum, and whether it has been compared. Most pages are never read.
    pages: Vec<(u32, AtomicBool)>,
}

impl Table {
    /// `identity` is the variant, kind and material that the header must give.
    pub(crate) fn open(path: &Path, identity: &[u8], indices: u64) -> Result<Table> {
        // SAFETY: the map is only read, and the manual forbids writing into a table that is in use.
        let file = unsafe { Mmap::map(&File::open(path)?)? };
        let mut header = Fields(&file);
        ensure!(header.bytes(8)? == b"DAMKAEGT", "it is not an endgame table");
        let version = header.number(2)?;
        ensure!(matches!(version, 1 | 2), "it has version {version}, and only 1 and 2 are known");
        ensure!(header.bytes(6)? == identity, "it is of another variant, kind or material");
        let is_wide = version == 2 && header.bytes(2)?[0] == 1;
        header.bytes(40)?; // The totals and the longest win prove nothing.
        let body_length = header.number(8)?;
        let highest_value = if identity[1] == 0 { 2 } else { u16::MAX.into() };
        let mut code = || Code::read(&mut header, highest_value);
        let codes = [code()?, code()?, code()?];
        let (checksums, _) = header.bytes(4 * body_length.div_ceil(PAGE as u64))?.as_chunks();
        let checksum = crc32fast::hash(&file[..file.len() - header.0.len()]);
        ensure!(header.number(4)? == u64::from(checksum), "its header's checksum is wrong");
        ensure!(header.0.len() as u64 == body_length, "its body has the wrong length");
        let body_start = file.len() - header.0.len();
        let pages = checksums.iter().map(|&sum| (u32::from_le_bytes(sum), false.into())).collect();
        let (blocks, offset_size) = (indices.div_ceil(BLOCK), if is_wide { 8 } else { 4 });
        Ok(Table { body_start, offset_size, blocks, codes, pages, file })
    }

    /// The value at an index. `block` is a cache, in which this table has the number `id`.
    pub(crate) fn value(&self, id: usize, index: u64, block: &mut Block) -> Result<Value> {
        let (number, place) = (index / BLOCK, (index % BLOCK) as usize);
        if block.name != (id, number) {
            let values = Vec::with_capacity(BLOCK as usize);
            *block = Block { name: (id, number), values, bits_read: 0 };
        }
        if let Some(&value) = block.values.get(place) {
            return Ok(Value(value.into()));
        }
        let size = self.offset_size;
        let mut offsets = Fields(self.body(number * size, 2 * size)?);
        let (start, end) = (offsets.number(size)?, offsets.number(size)?);
        let length = end.checked_sub(start).context("its offsets are out of order")?;
        // The eight bytes after a block let its last codeword be read like the others.
        let start = start.saturating_add((self.blocks + 1) * size);
        let bytes = self.body(start, length.saturating_add(8))?;
        let Block { values, bits_read, .. } = block;
        while values.len() <= place {
            let window = u64::from_be_bytes(bytes[*bits_read / 8..][..8].try_into()?);
            let window = (window << (*bits_read % 8) >> 32) as u32;
            let previous = values.last().copied().unwrap_or(0);
            let code = &self.codes[Value(previous.into()).outcome().0 as usize];
            let words = &code.words[code.first[(window >> (32 - PREFIX)) as usize] as usize..];
            let word = words.iter().find(|it| window <= it.last).context("a block is faulty")?;
            ensure!(*bits_read as u64 + u64::from(word.bits) <= 8 * length, "a block is cut short");
            *bits_read += usize::from(word.bits);
            values.resize((values.len() + usize::from(word.run)).min(BLOCK as usize), word.value);
        }
        Ok(Value(values[place].into()))
    }

    /// Some bytes of the body, once their checksums are known to be right.
    fn body(&self, start: u64, length: u64) -> Result<&[u8]> {
        let body = &self.file[self.body_start..];
        ensure!(start.saturating_add(length) <= body.len() as u64, "an offset is out of range");
        let (start, end) = (start as usize, (start + length) as usize);
        for page in start / PAGE..end.div_ceil(PAGE) {
            let (checksum, is_compared) = &self.pages[page];
            if !is_compared.load(Relaxed) {
                let bytes = &body[page * PAGE..body.len().min((page + 1) * PAGE)];
                ensure!(crc32fast::hash(bytes) == *checksum, "a checksum of its body is wrong");
                is_compared.store(true, Relaxed);
            }
        }
        Ok(&body[start..end])
    }
}
