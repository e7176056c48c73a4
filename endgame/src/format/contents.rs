//! A file's bytes: mapped into memory where there is an operating system, and otherwise read whole.

use std::io;
use std::ops::Range;
use std::path::Path;

#[cfg(feature = "os")]
pub(crate) type Contents = memmap2::Mmap;
#[cfg(not(feature = "os"))]
pub(crate) type Contents = Vec<u8>;

#[cfg(feature = "os")]
pub(crate) fn open(path: &Path) -> io::Result<Contents> {
    // Opening a pipe would wait for a writer.
    if !path.metadata()?.is_file() {
        return Err(io::Error::other(damka_words::error!(NotAPlainFile)));
    }
    let file = std::fs::File::open(path)?;
    // SAFETY: Damka replaces tables by renaming and never writes into one, so the mapped bytes do
    // not change.
    unsafe { Contents::map(&file) }
}

#[cfg(not(feature = "os"))]
pub(crate) fn open(path: &Path) -> io::Result<Contents> {
    damka_files::read_plain(path, u64::MAX)
}

#[cfg(feature = "os")]
pub(crate) fn copy(bytes: &[u8]) -> io::Result<Contents> {
    let mut memory = memmap2::MmapMut::map_anon(bytes.len())?;
    memory.copy_from_slice(bytes);
    memory.make_read_only()
}

// These two are only hints to the system, so a refusal does not matter.

/// Reading ahead would crowd the pages that matter out of memory.
pub(crate) fn expect_random_reads(_contents: &Contents) {
    #[cfg(all(feature = "os", unix))]
    let _ = _contents.advise(memmap2::Advice::Random);
}

/// Has the bytes fetched from the disk in one piece.
pub(crate) fn expect_read(_contents: &Contents, _bytes: Range<usize>) {
    #[cfg(all(feature = "os", unix))]
    let _ = _contents.advise_range(memmap2::Advice::WillNeed, _bytes.start, _bytes.len());
}
