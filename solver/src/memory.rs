//! Keeps all the growing tables of one solution within its memory limit.

use std::collections::{HashMap, TryReserveError};
use std::hash::{BuildHasher, Hash};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::failure::Failure;

const LEAST_CAPACITY: usize = 256;

/// Bytes taken from a count of the free ones. They go back when it is dropped.
pub(crate) struct Reservation<'a> {
    free: &'a AtomicUsize,
    bytes: usize,
}

impl<'a> Reservation<'a> {
    pub(crate) fn new(free: &'a AtomicUsize) -> Self {
        Self { free, bytes: 0 }
    }

    pub(crate) fn push<T>(&mut self, list: &mut Vec<T>, item: T) -> Result<(), Failure> {
        if list.len() == list.capacity() {
            self.double(list.capacity(), size_of::<T>(), |more| list.try_reserve_exact(more))?;
        }
        list.push(item);
        Ok(())
    }

    pub(crate) fn insert<K: Eq + Hash, V>(
        &mut self,
        map: &mut HashMap<K, V, impl BuildHasher>,
        key: K,
        value: V,
    ) -> Result<(), Failure> {
        if map.len() == map.capacity() {
            // A map keeps a byte beside each slot, and an eighth of its slots empty.
            let item_bytes = ((size_of::<(K, V)>() + 1) * 8).div_ceil(7);
            self.double(map.capacity(), item_bytes, |more| map.try_reserve(more))?;
        }
        map.insert(key, value);
        Ok(())
    }

    /// Pays for doubling a collection of `capacity` items, whose old and new memory are both in use
    /// while `grow` runs. That gets the number of further items to make room for.
    fn double(
        &mut self,
        capacity: usize,
        item_bytes: usize,
        grow: impl FnOnce(usize) -> Result<(), TryReserveError>,
    ) -> Result<(), Failure> {
        let wanted = (2 * capacity).max(LEAST_CAPACITY);
        let take = |free: usize| free.checked_sub(wanted * item_bytes);
        self.free.fetch_update(Relaxed, Relaxed, take).or(Err(Failure::OutOfMemory))?;
        let grown = grow(wanted - capacity);
        let freed = if grown.is_ok() { capacity } else { wanted };
        self.free.fetch_add(freed * item_bytes, Relaxed);
        self.bytes += (wanted - freed) * item_bytes;
        grown.or(Err(Failure::OutOfMemory))
    }
}

impl Drop for Reservation<'_> {
    fn drop(&mut self) {
        self.free.fetch_add(self.bytes, Relaxed);
    }
}
