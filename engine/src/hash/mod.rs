//! The transposition table, or hash: what earlier searches have found, by a position's key.

mod bucket;
mod entry;

use bucket::Bucket;
use damka_words::{Result, error};
use entry::Age;
pub(crate) use entry::Entry;

use crate::memory::{Memory, has_room_for, prefetch};

/// The largest transposition table, in megabytes.
pub const MAX_HASH_MB: usize = 65_536;

pub(crate) struct TranspositionTable {
    memory: Memory<Bucket>,
    megabytes: usize,
    age: Age,
}

impl TranspositionTable {
    pub(crate) fn new(megabytes: usize) -> Result<Self> {
        let mut table = Self { memory: reserve(megabytes, 0)?, megabytes, age: Age::default() };
        table.clear();
        Ok(table)
    }

    /// A new size empties it, and an error leaves it as it was. The old memory is freed before the
    /// new is first written to, so the two are never in use together.
    pub(crate) fn resize(&mut self, megabytes: usize) -> Result<()> {
        if megabytes != self.megabytes {
            self.memory = reserve(megabytes, self.megabytes)?;
            self.megabytes = megabytes;
            self.clear();
        }
        Ok(())
    }

    /// This also writes to every page, so that no search pays for the page faults.
    pub(crate) fn clear(&mut self) {
        self.memory.clear();
        self.age = Age::default();
    }

    /// Makes every entry one search older, and gives the table to that search.
    pub(crate) fn begin_search(&mut self) -> SharedHash<'_> {
        self.age = self.age.next();
        self.shared()
    }

    pub(crate) fn shared(&self) -> SharedHash<'_> {
        SharedHash { buckets: self.memory.items(), age: self.age }
    }
}

/// Memory for a table that is to replace one of `freed_megabytes`.
fn reserve(megabytes: usize, freed_megabytes: usize) -> Result<Memory<Bucket>> {
    let is_possible = (1..=MAX_HASH_MB).contains(&megabytes)
        && has_room_for(megabytes.saturating_sub(freed_megabytes));
    let bytes = megabytes.checked_mul(1 << 20).filter(|_| is_possible);
    let memory = bytes.and_then(|bytes| Memory::zeroed(bytes / size_of::<Bucket>()));
    memory.ok_or_else(|| error!(HashRefused, megabytes, most = MAX_HASH_MB))
}

/// The table as the threads of a search share it.
#[derive(Clone, Copy)]
pub(crate) struct SharedHash<'a> {
    buckets: &'a [Bucket],
    age: Age,
}

impl SharedHash<'_> {
    /// Scales the key to the number of buckets, which is quicker than taking a remainder.
    #[inline(always)]
    fn bucket(&self, key: u64) -> &Bucket {
        let index = (u128::from(key) * self.buckets.len() as u128) >> u64::BITS;
        &self.buckets[index as usize]
    }

    /// Starts to load the key's bucket into the cache, for a probe that is about to come.
    #[inline(always)]
    pub(crate) fn prefetch(&self, key: u64) {
        prefetch(self.bucket(key));
    }

    #[inline(always)]
    pub(crate) fn probe(&self, key: u64) -> Option<Entry> {
        self.bucket(key).find(key)
    }

    #[inline(always)]
    pub(crate) fn store(&self, key: u64, entry: Entry) {
        self.bucket(key).store(key, entry, self.age);
    }
}
