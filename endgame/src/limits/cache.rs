//! A hash table of fixed size for table values and for findings about the move limits.

use bytemuck::Zeroable;
use damka_board::Position;
use damka_board::raw::{LIMIT_COUNT, split_mix};

use super::finding::{Counts, Fate, Finding, Limits};
use crate::value::Value;

/// With four entries of 28 bytes in each, they take 28 MB.
const MOST_BUCKETS: usize = 1 << 18;
const ENTRIES_PER_BUCKET: usize = 4;

/// The history of a position from which no repetition can be reached.
pub(super) const NO_HISTORY: u32 = 0;

/// What searches of the move limits have found. Keep one for a whole game, since a move's proof
/// holds most of the next move's. It serves one variant only, and takes no memory until it is used.
pub struct LimitCache {
    /// A power of two.
    bucket_count: usize,
    buckets: Vec<[Entry; ENTRIES_PER_BUCKET]>,
    /// The positions that were last given to [`LimitCache::history_of`], and their number.
    repetitions: Vec<Position>,
    history: u32,
}

/// A whole position, so that no two can be confused. An empty entry's key has no pieces.
#[derive(Clone, Copy, PartialEq, Eq, Zeroable)]
pub(super) struct Key {
    own: u32,
    opponent: u32,
    kings: u32,
    /// The side to move in the lowest bit, and above it the history.
    context: u32,
}

impl Key {
    #[inline(always)]
    pub(super) fn new(position: &Position, history: u32) -> Self {
        Self {
            own: position.own().dense(),
            opponent: position.opponent().dense(),
            kings: position.kings().dense(),
            context: history << 1 | position.turn() as u32,
        }
    }

    #[inline(always)]
    fn bucket(self, bucket_count: usize) -> usize {
        let sides = u64::from(self.own) << u32::BITS | u64::from(self.opponent);
        let rest = u64::from(self.kings) << u32::BITS | u64::from(self.context);
        split_mix(split_mix(sides) ^ rest) as usize & (bucket_count - 1)
    }
}

#[derive(Clone, Copy, Zeroable)]
pub(super) struct Entry {
    key: Key,
    value_code: u16,
    /// The bound of the last finding of each fate, or [`Entry::NO_BOUND`].
    survives: Counts,
    spoiled: Counts,
    /// The plies of those two findings.
    survives_plies: u16,
    spoiled_plies: u16,
}

impl Entry {
    /// No real bound is this high for the limit on king moves, which always runs.
    const NO_BOUND: Counts = [u8::MAX; LIMIT_COUNT];

    #[inline(always)]
    pub(super) fn value(&self) -> Value {
        Value::from_code(self.value_code)
    }

    /// An earlier finding that holds under `limits` and `deadline`.
    #[inline(always)]
    pub(super) fn finding(&self, limits: &Limits, deadline: u16) -> Option<Finding> {
        let survives =
            Finding { fate: Fate::Survives, plies: self.survives_plies, bound: self.survives };
        let spoiled =
            Finding { fate: Fate::Spoiled, plies: self.spoiled_plies, bound: self.spoiled };
        [survives, spoiled].into_iter().find(|finding| {
            finding.bound != Self::NO_BOUND && finding.holds_under(limits, deadline)
        })
    }

    /// A guess at the work that it saves. An empty entry saves none, a bare value saves a probe,
    /// and the longer a win is, the larger its proof.
    fn worth(&self) -> u32 {
        if self.key == Key::zeroed() {
            0
        } else if self.survives == Self::NO_BOUND && self.spoiled == Self::NO_BOUND {
            1
        } else {
            1 + u32::from(self.value_code)
        }
    }
}

impl Default for LimitCache {
    fn default() -> Self {
        Self::within(usize::MAX)
    }
}

impl LimitCache {
    /// A cache of the usual size, or a smaller one if that is more than `bytes`.
    pub fn within(bytes: usize) -> Self {
        let fitting = bytes / size_of::<[Entry; ENTRIES_PER_BUCKET]>();
        let bucket_count = 1 << fitting.clamp(1, MOST_BUCKETS).ilog2();
        Self { bucket_count, buckets: Vec::new(), repetitions: Vec::new(), history: NO_HISTORY }
    }

    /// The memory that it takes once it is used.
    pub fn bytes(&self) -> usize {
        self.bucket_count * size_of::<[Entry; ENTRIES_PER_BUCKET]>()
    }

    /// A number for keys that stands for this list of positions that must not recur.
    pub(super) fn history_of(&mut self, repetitions: &[Position]) -> u32 {
        if repetitions.is_empty() {
            return NO_HISTORY;
        }
        if repetitions != self.repetitions {
            self.repetitions = repetitions.to_vec();
            self.history += 1;
        }
        self.history
    }

    #[inline(always)]
    pub(super) fn get(&self, key: Key) -> Option<&Entry> {
        self.buckets.get(key.bucket(self.bucket_count))?.iter().find(|entry| entry.key == key)
    }

    /// The entry for `key`. If there is none, it takes the place of the one that is worth least.
    pub(super) fn put_value(&mut self, key: Key, value: Value) -> &mut Entry {
        if self.buckets.is_empty() {
            // Zeroed memory costs nothing until it is touched, so a small search stays quick.
            self.buckets = bytemuck::zeroed_vec(self.bucket_count);
        }
        let bucket = &mut self.buckets[key.bucket(self.bucket_count)];
        if let Some(place) = bucket.iter().position(|entry| entry.key == key) {
            return &mut bucket[place];
        }
        let place = (0..ENTRIES_PER_BUCKET).min_by_key(|&place| bucket[place].worth()).unwrap_or(0);
        bucket[place] = Entry {
            key,
            value_code: value.code(),
            survives: Entry::NO_BOUND,
            spoiled: Entry::NO_BOUND,
            ..Entry::zeroed()
        };
        &mut bucket[place]
    }

    pub(super) fn put_finding(&mut self, key: Key, value: Value, finding: Finding) {
        let entry = self.put_value(key, value);
        let Finding { fate, plies, bound } = finding;
        match fate {
            Fate::Survives => (entry.survives, entry.survives_plies) = (bound, plies),
            Fate::Spoiled => (entry.spoiled, entry.spoiled_plies) = (bound, plies),
        }
    }
}
