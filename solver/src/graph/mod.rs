//! The graph of all the claims, which all threads share: a hash table that takes no lock. It loses
//! nothing while threads are at work. Once it is full they stop, and it grows or is collected.

mod entry;

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU64, AtomicUsize};

use damka_endgame::ProofNode;
use damka_engine::raw::{Memory, has_room_for, prefetch};
use entry::Packed;
pub(crate) use entry::{Entry, Key, Standing};

use crate::pool::Pool;

/// Linear probing slows down in a fuller table.
const MOST_LOAD: f64 = 0.8;
const LEAST_SLOTS: usize = 1 << 12;
/// The old table and the new are in memory together.
const GROWTH: usize = 4;

/// A key is written first, and an entry of 0 has yet to follow it.
type Slot = [AtomicU64; 2];

pub(crate) struct Graph {
    memory: Memory<Slot>,
    most_slots: usize,
    /// The entries that may still be added.
    room: AtomicUsize,
}

impl Graph {
    /// It starts small, and grows to `most_bytes`.
    pub(crate) fn new(most_bytes: usize) -> Self {
        let most_slots = (most_bytes / size_of::<Slot>()).max(LEAST_SLOTS);
        let sizes = std::iter::successors(Some(most_slots), |slots| Some(slots / GROWTH));
        let slots = sizes.take_while(|&slots| slots >= LEAST_SLOTS).last().unwrap_or(most_slots);
        Self::with_slots(slots, most_slots).expect("a few pages can be had")
    }

    fn with_slots(slots: usize, most_slots: usize) -> Option<Self> {
        let memory = Memory::zeroed(slots)?;
        Some(Self { memory, most_slots, room: ((slots as f64 * MOST_LOAD) as usize).into() })
    }

    #[inline(always)]
    fn slots(&self) -> &[Slot] {
        self.memory.items()
    }

    /// The entries that it holds when it is full.
    pub(crate) fn capacity(&self) -> usize {
        (self.slots().len() as f64 * MOST_LOAD) as usize
    }

    /// Sets aside room for up to `entries`, and gives how many. None means that it is full.
    pub(crate) fn reserve(&self, entries: usize) -> usize {
        let take = |room: usize| Some(room.saturating_sub(entries));
        self.room.fetch_update(Relaxed, Relaxed, take).map_or(0, |room| room.min(entries))
    }

    /// For room that was not used.
    pub(crate) fn give_back(&self, entries: usize) {
        self.room.fetch_add(entries, Relaxed);
    }

    pub(crate) fn is_full(&self) -> bool {
        self.room.load(Relaxed) == 0
    }

    /// Gives whether it could.
    pub(crate) fn grow(&mut self, pool: &Pool) -> bool {
        let slots = (self.slots().len() * GROWTH).min(self.most_slots);
        if slots < 2 * self.slots().len() || !has_room_for((slots * size_of::<Slot>()) >> 20) {
            return false;
        }
        let Some(larger) = Self::with_slots(slots, self.most_slots) else { return false };
        let mut shares =
            Vec::from_iter(self.slots().chunks(self.slots().len().div_ceil(pool.threads())));
        pool.each(&mut shares, |share| larger.take_over(share));
        *self = larger;
        true
    }

    /// Adds the entries of another table's `slots`.
    fn take_over(&self, slots: &[Slot]) {
        let mut count = 0;
        for [bits, packed] in slots.iter().map(|slot| slot.each_ref().map(|it| it.load(Relaxed))) {
            if bits != 0 {
                let take =
                    |slot: &&Slot| slot[0].compare_exchange(0, bits, Relaxed, Relaxed).is_ok();
                self.probes(bits).find(take).expect("it has more slots")[1].store(packed, Relaxed);
                count += 1;
            }
        }
        self.reserve(count);
    }

    pub(crate) fn clear(&mut self) {
        self.memory.clear();
        self.room = self.capacity().into();
    }

    /// Scaling keeps the keys in order, so growing writes the new table from front to back.
    #[inline(always)]
    fn home(&self, bits: u64) -> usize {
        ((u128::from(bits) * self.slots().len() as u128) >> u64::BITS) as usize
    }

    #[inline(always)]
    fn probes(&self, bits: u64) -> impl Iterator<Item = &Slot> {
        let slots = self.slots();
        let next = |&index: &usize| Some(if index + 1 == slots.len() { 0 } else { index + 1 });
        std::iter::successors(Some(self.home(bits)), next).map(|index| &slots[index])
    }

    #[inline(always)]
    pub(crate) fn prefetch(&self, key: Key) {
        prefetch(&self.slots()[self.home(key.bits)]);
    }

    #[inline(always)]
    pub(crate) fn get(&self, key: Key) -> Option<Entry> {
        for [bits, packed] in self.probes(key.bits) {
            let bits = bits.load(Relaxed);
            if bits == 0 {
                break;
            }
            if bits == key.bits
                && let word @ 1.. = packed.load(Acquire)
                && let packed = bytemuck::cast::<u64, Packed>(word)
                && packed.check == key.check
            {
                return Some(packed.entry());
            }
        }
        None
    }

    /// What it has of a node that is to be won within `deadline` plies.
    #[inline(always)]
    pub(crate) fn get_under(&self, key: Key, deadline: u16) -> Option<Entry> {
        let entry = self.get(key);
        match entry.map(|entry| entry.standing) {
            _ if deadline == ProofNode::NO_DEADLINE => entry,
            Some(Standing::Proved { plies }) if plies <= deadline => entry,
            Some(Standing::Disproved) => entry,
            _ => self.get(key.under(deadline)),
        }
    }

    /// Stores `entry`, unless a better one is there. Room must have been reserved for a new key.
    #[inline(always)]
    pub(crate) fn put(&self, key: Key, entry: Entry) {
        let new = bytemuck::cast(entry.packed(key));
        let is_own =
            |word: u64| word == 0 || bytemuck::cast::<u64, Packed>(word).check == key.check;
        let replace = |word: u64| {
            let is_better =
                word == 0 || entry.supersedes(bytemuck::cast::<u64, Packed>(word).entry());
            (is_own(word) && is_better).then_some(new)
        };
        for [bits, packed] in self.probes(key.bits) {
            let mut owner = bits.load(Relaxed);
            if owner == 0 {
                owner =
                    bits.compare_exchange(0, key.bits, Relaxed, Relaxed).err().unwrap_or(key.bits);
            }
            if owner == key.bits
                && packed.fetch_update(Release, Relaxed, replace).map_or_else(is_own, |_| true)
            {
                return;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use damka_board::raw::split_mix;

    use super::*;

    fn key(number: u64) -> Key {
        // Every two neighbours differ in their checks alone.
        Key { bits: split_mix(number / 2), check: number as u8 }
    }

    fn entry(standing: Standing) -> Entry {
        Entry { standing, choice: 7, work: 1024.0 }
    }

    #[test]
    fn threads_lose_no_entry_and_a_proof_is_replaced_only_by_a_quicker_one() {
        const KEYS: u64 = 3000;
        let mut graph = Graph::new(1 << 18);
        let [quick, slow] = [3, 5].map(|plies| Standing::Proved { plies });
        std::thread::scope(|scope| {
            for standing in [Standing::Open { cost: 2.0 }, slow, quick, Standing::Disproved] {
                let graph = &graph;
                scope.spawn(move || (0..KEYS).for_each(|it| graph.put(key(it), entry(standing))));
            }
        });
        let pool = &Pool::new(2);
        assert!(graph.grow(pool) && !graph.grow(pool));
        assert_eq!(graph.reserve(usize::MAX), graph.capacity() - KEYS as usize);
        assert!((0..KEYS).all(|number| graph.get(key(number)) == Some(entry(quick))));
        assert_eq!(graph.get(key(KEYS)), None);
        assert_eq!(graph.get_under(key(0), 2), None);
    }
}
