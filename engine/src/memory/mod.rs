//! The memory of a large hash table.

#[cfg_attr(feature = "os", path = "mapped.rs")]
#[cfg_attr(not(feature = "os"), path = "heap.rs")]
mod source;

pub use source::{Memory, has_room_for};

/// Starts to load `item` into the cache, for a read that is about to come.
#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
pub fn prefetch<T>(item: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch reads nothing.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch(std::ptr::from_ref(item).cast(), _MM_HINT_T0);
    }
}
