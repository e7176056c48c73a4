//! Keeps all the growing tables of one solution within one allowance.

use std::collections::HashMap;
use std::hash::{BuildHasher, Hash};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

const LEAST_CAPACITY: usize = 256;

/// The bytes that are still free.
pub(crate) struct Allowance(AtomicUsize);

impl Allowance {
    pub(crate) fn new(bytes: usize) -> Self {
        Self(bytes.into())
    }

    pub(crate) fn nothing_yet(&self) -> Share<'_> {
        Share { allowance: self, bytes: 0 }
    }
}

/// A part of an allowance, which goes back when it is dropped.
pub(crate) struct Share<'a> {
    allowance: &'a Allowance,
    bytes: usize,
}

impl Share<'_> {
    fn take(&mut self, bytes: usize) -> bool {
        let free = &self.allowance.0;
        let is_granted =
            free.fetch_update(Relaxed, Relaxed, |free| free.checked_sub(bytes)).is_ok();
        self.bytes += if is_granted { bytes } else { 0 };
        is_granted
    }

    fn give_back(&mut self, bytes: usize) {
        self.bytes -= bytes;
        self.allowance.0.fetch_add(bytes, Relaxed);
    }

    /// Pays for doubling a collection of `capacity` items, whose old and new memory are both in use
    /// while `grow` runs. That gets the number of further items to make room for.
    fn double(
        &mut self,
        capacity: usize,
        item_bytes: usize,
        grow: impl FnOnce(usize) -> bool,
    ) -> bool {
        let wanted = (2 * capacity).max(LEAST_CAPACITY);
        if !self.take(wanted * item_bytes) {
            return false;
        }
        let has_grown = grow(wanted - capacity);
        self.give_back(if has_grown { capacity } else { wanted } * item_bytes);
        has_grown
    }

    /// Whether `map` has room for one more entry, or has been given it.
    pub(crate) fn makes_room_in_map<K: Eq + Hash, V>(
        &mut self,
        map: &mut HashMap<K, V, impl BuildHasher>,
    ) -> bool {
        // A map keeps a byte beside each slot, and an eighth of its slots empty.
        let item_bytes = ((size_of::<(K, V)>() + 1) * 8).div_ceil(7);
        map.len() < map.capacity()
            || self.double(map.capacity(), item_bytes, |more| map.try_reserve(more).is_ok())
    }

    /// The same for a list.
    pub(crate) fn makes_room_in_list<T>(&mut self, list: &mut Vec<T>) -> bool {
        list.len() < list.capacity()
            || self.double(list.capacity(), size_of::<T>(), |more| {
                list.try_reserve_exact(more).is_ok()
            })
    }
}

impl Drop for Share<'_> {
    fn drop(&mut self) {
        self.give_back(self.bytes);
    }
}
