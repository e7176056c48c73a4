//! An anonymous mapping, which can have large pages.

use std::marker::PhantomData;

use bytemuck::Zeroable;
use memmap2::{MmapMut, MmapRaw};

/// Items that start as zeros. They take no real memory until they are written to.
pub struct Memory<T>(MmapRaw, PhantomData<T>);

impl<T: Zeroable> Memory<T> {
    /// `None` if the system refuses it.
    pub fn zeroed(count: usize) -> Option<Self> {
        let map = MmapMut::map_anon(count.checked_mul(size_of::<T>())?).ok()?;
        // Large pages are only a speed-up, so a refusal does not matter.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Some(Self(map.into(), PhantomData))
    }

    /// Makes them zeros again, and so writes to every page.
    pub fn clear(&mut self) {
        // SAFETY: the mapping has this many bytes, and nothing else borrows it.
        unsafe { self.0.as_mut_ptr().write_bytes(0, self.0.len()) }
    }

    /// All of them.
    #[inline(always)]
    pub fn items(&self) -> &[T] {
        // SAFETY: the mapping is page-aligned and this long, and its zeros are valid items.
        unsafe { std::slice::from_raw_parts(self.0.as_ptr().cast(), self.0.len() / size_of::<T>()) }
    }
}

/// Whether the machine has this much free.
pub fn has_room_for(megabytes: usize) -> bool {
    damka_files::free_megabytes().is_none_or(|free| megabytes <= free)
}
