//! The heap, for builds without an operating system.

use bytemuck::Zeroable;

/// Items that start as zeros.
pub struct Memory<T>(Vec<T>);

impl<T: Zeroable> Memory<T> {
    /// `None` if the allocator refuses it.
    pub fn zeroed(count: usize) -> Option<Self> {
        bytemuck::try_zeroed_vec(count).ok().map(Self)
    }

    /// Makes them zeros again.
    pub fn clear(&mut self) {
        bytemuck::fill_zeroes(&mut self.0);
    }

    /// All of them.
    #[inline(always)]
    pub fn items(&self) -> &[T] {
        &self.0
    }
}

/// There is no system to ask, so only the allocator can refuse.
pub fn has_room_for(_megabytes: usize) -> bool {
    true
}
