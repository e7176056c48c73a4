//! A nameless file for what does not fit in memory. It goes when the process does.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use bytemuck::Pod;
use damka_words::{Context, Result};

/// Keeps items by chapter.
pub(super) struct Scratch {
    pub(super) folder: PathBuf,
    contents: Mutex<(File, Vec<Chapter>)>,
}

/// For each of its parts, the first byte in the file and the number of items.
type Chapter = Vec<(u64, usize)>;

impl Scratch {
    pub(super) fn new(folder: &Path, chapters: usize) -> Result<Self> {
        let file = tempfile::tempfile_in(folder).within(folder)?;
        let contents = Mutex::new((file, vec![Vec::new(); chapters]));
        Ok(Self { folder: folder.to_owned(), contents })
    }

    pub(super) fn append<T: Pod>(&self, chapter: usize, items: &[T]) -> Result<()> {
        if items.is_empty() {
            return Ok(());
        }
        let (file, chapters) = &mut *self.contents.lock().unwrap_or_else(PoisonError::into_inner);
        let start = file.seek(SeekFrom::End(0)).within(&self.folder)?;
        chapters[chapter].push((start, items.len()));
        file.write_all(bytemuck::cast_slice(items)).within(&self.folder)
    }

    /// All that has been appended to `chapter`.
    pub(super) fn read<T: Pod>(&self, chapter: usize) -> Result<Vec<T>> {
        let (file, chapters) = &mut *self.contents.lock().unwrap_or_else(PoisonError::into_inner);
        let mut items = bytemuck::zeroed_vec(chapters[chapter].iter().map(|part| part.1).sum());
        let mut unfilled: &mut [T] = &mut items;
        for &(start, length) in &chapters[chapter] {
            let part;
            (part, unfilled) = unfilled.split_at_mut(length);
            file.seek(SeekFrom::Start(start)).within(&self.folder)?;
            file.read_exact(bytemuck::cast_slice_mut(part)).within(&self.folder)?;
        }
        Ok(items)
    }
}
