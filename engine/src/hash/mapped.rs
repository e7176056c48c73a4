//! The table's memory as an anonymous mapping, which can have large pages.

use memmap2::MmapMut;

use super::bucket::Bucket;

pub(super) struct Memory(MmapMut);

impl Memory {
    /// It takes no real memory until it is cleared.
    pub(super) fn reserve(bytes: usize) -> Option<Self> {
        let map = MmapMut::map_anon(bytes).ok()?;
        // Large pages are only a speed-up, so a refusal does not matter.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Some(Self(map))
    }

    pub(super) fn clear(&mut self) {
        self.0.fill(0);
    }

    pub(super) fn buckets(&mut self) -> &[Bucket] {
        let count = self.0.len() / size_of::<Bucket>();
        // SAFETY: the mapping is page-aligned, holds `count` buckets and is borrowed exclusively
        // for the slice's lifetime, and any bytes are valid atomics.
        unsafe { std::slice::from_raw_parts(self.0.as_mut_ptr().cast(), count) }
    }
}

pub(super) fn has_room_for(megabytes: usize) -> bool {
    damka_files::free_megabytes().is_none_or(|free| megabytes <= free)
}
