//! Writes and reads a file's header.

use damka_words::{Error, Result, bail, error};

use super::huffman::CodeLength;
use super::id::FileId;
use super::runs::CONTEXTS;
use super::summary::{LongestWin, Summary};
use crate::material::Material;

const MAGIC: &[u8; 8] = b"DAMKAEGT";
const NEWEST_VERSION: u16 = 2;
/// The body has a checksum for each page of this size, so a probe need not check all of it.
pub(crate) const PAGE_BYTES: usize = 1 << 14;

/// What version 2 can say beyond version 1. A file that needs none of it is written as version 1,
/// so that older releases can read it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Layout {
    /// The blocks take more than 4 GB.
    pub(crate) has_wide_offsets: bool,
    /// The table was built with a file of distances.
    pub(crate) has_distances: bool,
}

impl Layout {
    const VERSION_ONE: Self = Self { has_wide_offsets: false, has_distances: true };

    #[inline(always)]
    pub(crate) fn offset_bytes(self) -> usize {
        if self.has_wide_offsets { size_of::<u64>() } else { size_of::<u32>() }
    }
}

pub(crate) struct Header {
    pub(crate) layout: Layout,
    pub(crate) summary: Summary,
    pub(crate) body_bytes: usize,
    /// A Huffman code for each context.
    pub(crate) codes: [Vec<CodeLength>; CONTEXTS],
    pub(crate) page_checksums: Vec<u32>,
}

impl Header {
    pub(crate) fn to_bytes(&self, id: FileId) -> Vec<u8> {
        let mut bytes = MAGIC.to_vec();
        let version = if self.layout == Layout::VERSION_ONE { 1 } else { NEWEST_VERSION };
        bytes.extend(version.to_le_bytes());
        bytes.extend(id_bytes(id));
        if version > 1 {
            bytes.extend([self.layout.has_wide_offsets, self.layout.has_distances].map(u8::from));
        }
        let Summary { draws, losses, wins, longest_win } = self.summary;
        for number in [draws, losses, wins, longest_win.plies, longest_win.index] {
            bytes.extend(number.to_le_bytes());
        }
        bytes.extend((self.body_bytes as u64).to_le_bytes());
        for code in &self.codes {
            bytes.extend((code.len() as u32).to_le_bytes());
            for entry in code {
                bytes.extend((entry.symbol << u8::BITS | u32::from(entry.bits)).to_le_bytes());
            }
        }
        for checksum in &self.page_checksums {
            bytes.extend(checksum.to_le_bytes());
        }
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    /// The header of `file`, once it is known to be sound, to be that of table `id`, and to be
    /// followed by a body of the right length.
    pub(crate) fn parse(file: &[u8], id: FileId) -> Result<Self> {
        let mut reader = Reader { file, position: 0 };
        if reader.bytes().ok() != Some(*MAGIC) {
            bail!(NotATable);
        }
        let version = u16::from_le_bytes(reader.bytes()?);
        if !(1..=NEWEST_VERSION).contains(&version) {
            bail!(UnknownVersion, version, latest = NEWEST_VERSION);
        }
        let written_id = reader.bytes()?;
        let layout = if version == 1 { Layout::VERSION_ONE } else { reader.layout()? };
        let summary = reader.summary()?;
        let body_bytes = usize::try_from(reader.u64()?).map_err(|_| damaged())?;
        let codes = [reader.code()?, reader.code()?, reader.code()?];
        let page_checksums = reader.words(body_bytes.div_ceil(PAGE_BYTES))?;

        let checksum = crc32fast::hash(&file[..reader.position]);
        if reader.u32()? != checksum {
            return Err(damaged());
        }
        if written_id != id_bytes(id) {
            bail!(OtherTable);
        }
        let expected = reader.position.checked_add(body_bytes).ok_or_else(damaged)?;
        if file.len() != expected {
            bail!(WrongLength, found = file.len(), expected);
        }
        Ok(Self { layout, summary, body_bytes, codes, page_checksums })
    }
}

fn damaged() -> Error {
    error!(DamagedHeader)
}

fn id_bytes(id: FileId) -> [u8; 6] {
    let Material { men, kings } = id.material;
    [
        id.variant.game_type(),
        id.kind as u8,
        men.own as u8,
        kings.own as u8,
        men.opponent as u8,
        kings.opponent as u8,
    ]
}

/// Takes a header's fields one after another.
struct Reader<'a> {
    file: &'a [u8],
    position: usize,
}

impl Reader<'_> {
    fn bytes<const N: usize>(&mut self) -> Result<[u8; N]> {
        let bytes = self.file[self.position..].first_chunk().ok_or_else(damaged)?;
        self.position += N;
        Ok(*bytes)
    }

    fn u32(&mut self) -> Result<u32> {
        self.bytes().map(u32::from_le_bytes)
    }

    fn u64(&mut self) -> Result<u64> {
        self.bytes().map(u64::from_le_bytes)
    }

    fn words(&mut self, count: usize) -> Result<Vec<u32>> {
        (0..count).map(|_| self.u32()).collect()
    }

    fn layout(&mut self) -> Result<Layout> {
        let [has_wide_offsets, has_distances] = self.bytes()?.map(|flag| flag != 0);
        Ok(Layout { has_wide_offsets, has_distances })
    }

    fn summary(&mut self) -> Result<Summary> {
        Ok(Summary {
            draws: self.u64()?,
            losses: self.u64()?,
            wins: self.u64()?,
            longest_win: LongestWin { plies: self.u64()?, index: self.u64()? },
        })
    }

    fn code(&mut self) -> Result<Vec<CodeLength>> {
        let count = self.u32()?;
        let words = self.words(count as usize)?;
        let unpack = |word: u32| CodeLength { symbol: word >> u8::BITS, bits: word as u8 };
        Ok(words.into_iter().map(unpack).collect())
    }
}
