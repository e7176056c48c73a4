//! Writes and reads a file's header.

use damka_words::{Error, Result, ensure, error};

use super::huffman::CodeLength;
use super::id::FileId;
use super::runs::CONTEXTS;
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

    pub(crate) fn offset_bytes(self) -> usize {
        if self.has_wide_offsets { size_of::<u64>() } else { size_of::<u32>() }
    }
}

/// The results of all the positions of a table, those with a capture due included.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Summary {
    pub(crate) draws: u64,
    pub(crate) losses: u64,
    pub(crate) wins: u64,
    pub(crate) longest_win: LongestWin,
}

/// Of equally long wins, the one with the highest index counts. Zeros if there is no win, or
/// the table has no distances.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct LongestWin {
    pub(crate) plies: u64,
    pub(crate) index: u64,
}

impl Summary {
    pub(crate) fn as_stored(self, has_distances: bool) -> Self {
        if has_distances { self } else { Self { longest_win: LongestWin::default(), ..self } }
    }

    pub(crate) fn merged(self, other: Self) -> Self {
        Self {
            draws: self.draws + other.draws,
            losses: self.losses + other.losses,
            wins: self.wins + other.wins,
            longest_win: self.longest_win.max(other.longest_win),
        }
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
            for length in code {
                bytes.extend((length.symbol << u8::BITS | u32::from(length.bits)).to_le_bytes());
            }
        }
        bytes.extend(self.page_checksums.iter().flat_map(|checksum| checksum.to_le_bytes()));
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    /// The header of `file`, once it is known to be sound, to be that of table `id`, and to be
    /// followed by a body of the right length.
    pub(crate) fn parse(file: &[u8], id: FileId) -> Result<Self> {
        let mut reader = Reader { file, position: 0 };
        ensure!(reader.bytes() == Ok(*MAGIC), NotATable);
        let version = u16::from_le_bytes(reader.bytes()?);
        let is_known = (1..=NEWEST_VERSION).contains(&version);
        ensure!(is_known, UnknownVersion, version, latest = NEWEST_VERSION);
        let written_id = reader.bytes()?;
        let layout = if version == 1 { Layout::VERSION_ONE } else { reader.layout()? };
        let summary = Summary {
            draws: reader.u64()?,
            losses: reader.u64()?,
            wins: reader.u64()?,
            longest_win: LongestWin { plies: reader.u64()?, index: reader.u64()? },
        };
        let body_bytes = usize::try_from(reader.u64()?).map_err(|_| damaged())?;
        let codes = [reader.code()?, reader.code()?, reader.code()?];
        let page_checksums = reader.words(body_bytes.div_ceil(PAGE_BYTES))?;

        let checksum = crc32fast::hash(&file[..reader.position]);
        ensure!(reader.u32()? == checksum, DamagedHeader);
        ensure!(written_id == id_bytes(id), OtherTable);
        let expected = reader.position.checked_add(body_bytes).ok_or_else(damaged)?;
        ensure!(file.len() == expected, WrongLength, found = file.len(), expected);
        Ok(Self { layout, summary, body_bytes, codes, page_checksums })
    }
}

fn damaged() -> Error {
    error!(DamagedHeader)
}

fn id_bytes(id: FileId) -> [u8; 6] {
    let Material { men, kings } = id.material;
    let [a, b, c, d] = [men.own, kings.own, men.opponent, kings.opponent].map(|count| count as u8);
    [id.variant.game_type(), id.kind as u8, a, b, c, d]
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

    fn code(&mut self) -> Result<Vec<CodeLength>> {
        let count = self.u32()?;
        let words = self.words(count as usize)?;
        let unpack = |word: u32| CodeLength { symbol: word >> u8::BITS, bits: word as u8 };
        Ok(words.into_iter().map(unpack).collect())
    }
}
