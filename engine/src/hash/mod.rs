//! The transposition table, or hash: what earlier searches have found, by a position's key.

mod bucket;
mod entry;
#[cfg_attr(feature = "os", path = "mapped.rs")]
#[cfg_attr(not(feature = "os"), path = "heap.rs")]
mod memory;

use bucket::Bucket;
use damka_board::Color;
use damka_words::{Error, error};
use entry::Age;
pub(crate) use entry::{Entry, Finding};
use memory::Memory;

use crate::prefetch::prefetch;
use crate::resources::MAX_HASH_MB;

pub(crate) struct TranspositionTable {
    memory: Memory,
    megabytes: usize,
    age: Age,
}

impl TranspositionTable {
    pub(crate) fn new(megabytes: usize) -> Result<Self, Error> {
        let mut table = Self { memory: reserve(megabytes, 0)?, megabytes, age: Age::default() };
        table.clear();
        Ok(table)
    }

    /// Becomes an empty table of this size, or after an error stays as it was. The old memory is
    /// freed before the new is first written to, so the two are never in use together.
    pub(crate) fn resize(&mut self, megabytes: usize) -> Result<(), Error> {
        self.memory = reserve(megabytes, self.megabytes)?;
        self.megabytes = megabytes;
        self.clear();
        Ok(())
    }

    /// This also writes to every page, so that no search pays for the page faults.
    pub(crate) fn clear(&mut self) {
        self.memory.clear();
        self.age = Age::default();
    }

    /// Makes every entry one search older.
    pub(crate) fn begin_search(&mut self) {
        self.age = self.age.next();
    }

    /// The table as the threads of a search share it. A side's ambition changes the scores, so what
    /// is stored under one is not found under another, or under none.
    pub(crate) fn shared(&mut self, ambitious_side: Option<Color>) -> SharedHash<'_> {
        let salt = match ambitious_side {
            None => 0,
            Some(Color::White) => 0x6a09_e667_f3bc_c908,
            Some(Color::Black) => 0xbb67_ae85_84ca_a73b,
        };
        SharedHash { buckets: self.memory.buckets(), age: self.age, salt }
    }
}

/// Memory for a table that is to replace one of `freed_megabytes`.
fn reserve(megabytes: usize, freed_megabytes: usize) -> Result<Memory, Error> {
    let is_possible = (1..=MAX_HASH_MB).contains(&megabytes)
        && memory::has_room_for(megabytes.saturating_sub(freed_megabytes));
    let refusal = || error!(HashRefused, megabytes, most = MAX_HASH_MB);
    match megabytes.checked_mul(1 << 20) {
        Some(bytes) if is_possible => Memory::reserve(bytes).ok_or_else(refusal),
        _ => Err(refusal()),
    }
}

#[derive(Clone, Copy)]
pub(crate) struct SharedHash<'a> {
    buckets: &'a [Bucket],
    age: Age,
    /// Is mixed into every key.
    salt: u64,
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
        prefetch(self.bucket(key ^ self.salt));
    }

    #[inline(always)]
    pub(crate) fn probe(&self, key: u64) -> Option<Entry> {
        let key = key ^ self.salt;
        self.bucket(key).find(key)
    }

    #[inline(always)]
    pub(crate) fn store(&self, key: u64, finding: Finding) {
        let key = key ^ self.salt;
        self.bucket(key).store(key, Entry::new(finding, self.age), self.age);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::depth::{Depth, Ply};
    use crate::score::Score;
    use crate::window::Bound;

    #[test]
    fn an_entry_is_found_only_under_the_ambition_that_stored_it() {
        const KEY: u64 = 7;
        const SIDES: [Option<Color>; 3] = [None, Some(Color::White), Some(Color::Black)];
        for storer in SIDES {
            let mut table = TranspositionTable::new(1).unwrap();
            let finding = Finding {
                score: Score::DRAW,
                bound: Bound::Exact,
                best_move: None,
                depth: Depth::ONE,
                ply: Ply::ROOT,
                plies_to_draw: u8::MAX,
            };
            table.shared(storer).store(KEY, finding);
            for prober in SIDES {
                assert_eq!(table.shared(prober).probe(KEY).is_some(), prober == storer);
            }
        }
    }
}
