//! Reads values from one open file. Each page is compared with its checksum when it is first read.

use std::io::ErrorKind;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use damka_board::Position;
use damka_words::{Context, Error, Result, error};

use super::block_cache::BlockCache;
use super::contents::{self, Contents};
use super::header::{Header, PAGE_BYTES};
use super::huffman::Decoder;
use super::id::{FileId, Kind};
use super::runs::{BLOCK_LENGTH, CONTEXTS, PADDING_BYTES, RunReader};
use crate::material::Material;
use crate::value::Value;

pub(crate) struct TableFile {
    pub(crate) id: FileId,
    pub(crate) path: PathBuf,
    pub(crate) header: Header,
    pub(crate) contents: Contents,
    body_start: usize,
    block_count: usize,
    decoders: [Decoder; CONTEXTS],
    /// Whether each page has been found sound.
    page_checked: Vec<AtomicBool>,
    damaged: AtomicBool,
    damage_reported: AtomicBool,
}

impl TableFile {
    /// Opens the file and checks its header.
    pub(crate) fn open(folder: &Path, id: FileId) -> Result<Self> {
        Self::open_at(id.path(folder), id)
    }

    pub(crate) fn open_at(path: PathBuf, id: FileId) -> Result<Self> {
        let contents = contents::open(&path).map_err(|cause| match cause.kind() {
            ErrorKind::NotFound => error!(MissingTable).within(&path),
            _ => Error::from(cause).within(&path),
        })?;
        let mut header = Header::parse(&contents, id).within(&path)?;
        let [Some(after_draw), Some(after_loss), Some(after_win)] =
            std::mem::take(&mut header.codes).map(|code| Decoder::new(&code))
        else {
            return Err(error!(DamagedHeader).within(&path));
        };
        Ok(Self {
            id,
            path,
            body_start: contents.len() - header.body_bytes,
            contents,
            block_count: id.material.block_count(),
            decoders: [after_draw, after_loss, after_win],
            page_checked: header.page_checksums.iter().map(|_| AtomicBool::new(false)).collect(),
            header,
            damaged: AtomicBool::new(false),
            damage_reported: AtomicBool::new(false),
        })
    }

    /// Checks all of it against its checksums.
    pub(crate) fn check(&self) -> Result<()> {
        let checksums = self.body().chunks(PAGE_BYTES).map(crc32fast::hash);
        let is_sound = checksums.eq(self.header.page_checksums.iter().copied());
        if is_sound { Ok(()) } else { Err(self.damage()) }
    }

    /// Whether its table was built with distances.
    pub(crate) fn has_distances(&self) -> bool {
        self.header.layout.has_distances
    }

    /// The value at the index of a quiet position. `None` from the first sign of damage on.
    #[inline(always)]
    pub(crate) fn value(&self, index: usize) -> Option<Value> {
        self.unless_damaged(
            #[inline(always)]
            || self.decode_value(index),
        )
    }

    /// The same through a cache.
    #[inline(always)]
    pub(crate) fn cached_value(&self, index: usize, cache: &mut BlockCache) -> Option<Value> {
        let (number, offset) = (index / BLOCK_LENGTH, index % BLOCK_LENGTH);
        let block = cache.block(self.id, number);
        if block.decoded <= offset {
            self.unless_damaged(
                #[inline(always)]
                || {
                    let mut runs = self.runs(number)?;
                    runs.cursor = block.cursor;
                    while block.decoded <= offset {
                        block.push(runs.next_run()?);
                        block.cursor = runs.cursor;
                    }
                    Some(())
                },
            )?;
        }
        block.value(offset).or_else(|| self.value(index))
    }

    #[inline(always)]
    fn unless_damaged<T>(&self, read: impl FnOnce() -> Option<T>) -> Option<T> {
        if self.is_damaged() {
            return None;
        }
        let value = read();
        if value.is_none() {
            self.damaged.store(true, Relaxed);
        }
        value
    }

    #[inline(always)]
    fn decode_value(&self, index: usize) -> Option<Value> {
        let mut runs = self.runs(index / BLOCK_LENGTH)?;
        let mut covered = 0;
        loop {
            let run = runs.next_run()?;
            covered += usize::from(run.length());
            if covered > index % BLOCK_LENGTH {
                return Some(run.value);
            }
        }
    }

    /// `convert` of the value at each of `indices`. Where no value is stored, it may be any.
    #[inline(always)]
    pub(crate) fn decode<T: Copy>(
        &self,
        indices: Range<usize>,
        convert: impl Fn(Value) -> T,
    ) -> Result<Vec<T>> {
        // Most runs are short. Writing this many values at a time overshoots, but spares branches.
        const STRIDE: usize = 32;
        let first_block = indices.start / BLOCK_LENGTH;
        let skipped = indices.start % BLOCK_LENGTH;
        let length = skipped + indices.len();
        let mut values = vec![convert(Value::DRAW); length + BLOCK_LENGTH + STRIDE];
        for block_start in (0..length).step_by(BLOCK_LENGTH) {
            let block = first_block + block_start / BLOCK_LENGTH;
            let mut runs = self.runs(block).ok_or_else(|| self.damage())?;
            let mut start = block_start;
            while start < length.min(block_start + BLOCK_LENGTH) {
                let run = runs.next_run().ok_or_else(|| self.damage())?;
                let end = start + usize::from(run.length());
                for part in (start..end).step_by(STRIDE) {
                    values[part..part + STRIDE].fill(convert(run.value));
                }
                start = end;
            }
        }
        values.truncate(length);
        values.drain(..skipped);
        Ok(values)
    }

    /// The body starts with a list of offsets: one for each block's start, and one for the last's
    /// end.
    #[inline(always)]
    fn runs(&self, block: usize) -> Option<RunReader<'_>> {
        let width = self.header.layout.offset_bytes();
        let offsets = self.checked_bytes(width * block..width * (block + 2))?;
        let [start, end] = if self.header.layout.has_wide_offsets {
            [offsets.first_chunk()?, offsets.last_chunk()?].map(|&it| u64::from_le_bytes(it))
        } else {
            [offsets.first_chunk()?, offsets.last_chunk()?].map(|&it| u32::from_le_bytes(it).into())
        };
        let blocks_start = width * (self.block_count + 1);
        let start = blocks_start.checked_add(start.try_into().ok()?)?;
        let end = (blocks_start + PADDING_BYTES).checked_add(end.try_into().ok()?)?;
        let bytes = self.checked_bytes(start..end)?;
        Some(RunReader::new(&self.decoders, bytes))
    }

    #[inline(always)]
    fn body(&self) -> &[u8] {
        &self.contents[self.body_start..]
    }

    /// A part of the body, if it is there and all its pages are sound.
    #[inline(always)]
    fn checked_bytes(&self, range: Range<usize>) -> Option<&[u8]> {
        let pages = range.start / PAGE_BYTES..range.end.div_ceil(PAGE_BYTES);
        let bytes = self.body().get(range)?;
        for page in pages {
            if !self.page_checked[page].load(Relaxed) && !self.check_page(page) {
                return None;
            }
        }
        Some(bytes)
    }

    #[cold]
    fn check_page(&self, page: usize) -> bool {
        let body = self.body();
        let start = page * PAGE_BYTES;
        let end = body.len().min(start + PAGE_BYTES);
        contents::expect_read(&self.contents, self.body_start + start..self.body_start + end);
        let is_sound = crc32fast::hash(&body[start..end]) == self.header.page_checksums[page];
        self.page_checked[page].store(is_sound, Relaxed);
        is_sound
    }

    /// Whether a probe has met damage.
    #[inline(always)]
    pub(crate) fn is_damaged(&self) -> bool {
        self.damaged.load(Relaxed)
    }

    /// The damage that a probe has met, unless it has been taken before.
    pub(crate) fn take_damage(&self) -> Option<Error> {
        let is_new = self.is_damaged() && !self.damage_reported.swap(true, Relaxed);
        is_new.then(|| self.damage())
    }

    fn damage(&self) -> Error {
        error!(DamagedTable).within(&self.path)
    }

    /// The error for a position whose value is wrong.
    pub(crate) fn disagreement(&self, position: &Position) -> Error {
        error!(WrongValue, fen = position.fen(self.id.variant)).within(&self.path)
    }
}

/// Open files of one variant. Finding one needs no hashing, since every probe does it.
pub(crate) struct Files(Vec<[Option<Box<TableFile>>; 2]>);

impl Files {
    pub(crate) fn new() -> Self {
        Self((0..Material::KEYS).map(|_| [None, None]).collect())
    }

    #[inline(always)]
    pub(crate) fn get(&self, kind: Kind, material: Material) -> Option<&TableFile> {
        self.0.get(material.key())?[kind as usize].as_deref()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &TableFile> {
        self.0.iter().flatten().filter_map(Option::as_deref)
    }

    pub(crate) fn insert(&mut self, file: TableFile) {
        let FileId { material, kind, .. } = file.id;
        self.0[material.key()][kind as usize] = Some(Box::new(file));
    }
}
