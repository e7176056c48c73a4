//! One cache line of the table. Threads share it without a lock, and the loops over its slots have
//! no branch, since which slot matches cannot be predicted.

use std::hint::select_unpredictable;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::entry::{Age, Entry};

const SLOT_BITS: u32 = 2;
const SLOTS: usize = 1 << SLOT_BITS;
/// Below the worth of any entry, so that a position's own entry is always the one replaced.
const SAME_POSITION: i32 = -1000;

/// The key is stored XOR the entry. If two threads each write one half of a slot, it then matches
/// no key.
#[derive(bytemuck::Zeroable)]
#[repr(C)]
struct Slot {
    key_xor_entry: AtomicU64,
    entry: AtomicU64,
}

#[derive(bytemuck::Zeroable)]
#[repr(C, align(64))]
pub(super) struct Bucket([Slot; SLOTS]);

impl Bucket {
    #[inline(always)]
    pub(super) fn find(&self, key: u64) -> Option<Entry> {
        // No entry is all zeros, because each has a bound.
        let mut found = 0;
        for slot in &self.0 {
            let entry = slot.entry.load(Relaxed);
            let matches = slot.key_xor_entry.load(Relaxed) ^ entry == key;
            found = select_unpredictable(matches, entry, found);
        }
        (found != 0).then(|| bytemuck::cast(found))
    }

    /// Replaces this position's entry, unless that is the better one. A new position replaces the
    /// entry that is least worth keeping.
    #[inline(always)]
    pub(super) fn store(&self, key: u64, entry: Entry, now: Age) {
        // The slot's index rides in the low bits of its worth, so that one minimum finds both.
        let mut least = i32::MAX;
        for (index, slot) in self.0.iter().enumerate() {
            let old = slot.entry.load(Relaxed);
            let worth = bytemuck::cast::<u64, Entry>(old).worth_keeping(now);
            let matches = slot.key_xor_entry.load(Relaxed) ^ old == key;
            let worth = select_unpredictable(matches, SAME_POSITION, worth);
            least = least.min(worth << SLOT_BITS | index as i32);
        }
        let slot = &self.0[least as usize % SLOTS];
        if least >> SLOT_BITS == SAME_POSITION
            && bytemuck::cast::<u64, Entry>(slot.entry.load(Relaxed)).outweighs(entry, now)
        {
            return;
        }
        let packed: u64 = bytemuck::cast(entry.with_age(now));
        slot.key_xor_entry.store(key ^ packed, Relaxed);
        slot.entry.store(packed, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::depth::{Depth, Ply};
    use crate::score::Score;
    use crate::window::Bound;

    const KEY: u64 = 7;

    /// The depth that is kept when an entry of depth 10 meets another, `searches` later.
    fn depth_kept(depth: i32, bound: Bound, score: Score, searches: usize) -> Depth {
        let bucket = <Bucket as bytemuck::Zeroable>::zeroed();
        let store = |depth, bound, score, age| {
            bucket.store(
                KEY,
                Entry::new(score, bound, None, Depth(depth), Ply::ROOT, u8::MAX),
                age,
            );
        };
        store(10, Bound::Lower, Score::DRAW, Age::default());
        store(depth, bound, score, (0..searches).fold(Age::default(), |age, _| age.next()));
        bucket.find(KEY).unwrap().depth()
    }

    #[test]
    fn a_deep_entry_gives_way_only_to_one_nearly_as_deep_exact_decisive_or_much_newer() {
        assert_eq!(depth_kept(2, Bound::Upper, Score::DRAW, 0), Depth(10));
        assert_eq!(depth_kept(7, Bound::Upper, Score::DRAW, 0), Depth(7));
        assert_eq!(depth_kept(2, Bound::Exact, Score::DRAW, 0), Depth(2));
        assert_eq!(depth_kept(2, Bound::Upper, Score::DRAW, 2), Depth(2));
        assert_eq!(depth_kept(2, Bound::Upper, Score::loss_in(9), 0), Depth(2));
    }
}
