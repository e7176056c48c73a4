//! A hash table of fixed size for table values, and for their bounds under the move limits.

use bytemuck::Zeroable;
use damka_board::Position;
use damka_board::raw::{LIMIT_COUNT, split_mix};

use super::bound::{Bound, Counts, Limits};
use crate::value::Value;

/// With four slots of 28 bytes in each, they take 28 MB.
const MOST_BUCKETS: usize = 1 << 18;
type Bucket = [Slot; 4];

/// No real bound is this high for the limit on king moves, which always runs.
const NO_BOUND: Counts = [u8::MAX; LIMIT_COUNT];
/// The history of a position from which no repetition can be reached.
pub(super) const NO_HISTORY: u32 = 0;

/// What searches of the move limits have found. Keep one for a whole game, since a move's proof
/// holds most of the next move's. It serves one variant only, and takes no memory until it is used.
pub struct LimitCache {
    /// A power of two.
    bucket_count: usize,
    buckets: Vec<Bucket>,
    /// The positions that were last given to [`LimitCache::history_of`], and their number.
    repetitions: Vec<Position>,
    history: u32,
}

/// A whole position, so that no two can be confused. An empty slot's key has no pieces.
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
struct Slot {
    key: Key,
    value_code: u16,
    /// Those of the last disproof and the last proof. As two [`Bound`]s they would take more room.
    counts: [Counts; 2],
    plies: [u16; 2],
}

impl Slot {
    /// A guess at the work that it saves. An empty slot saves none, a bare value saves a probe,
    /// and the longer a win is, the larger its proof.
    fn worth(&self) -> u32 {
        let for_bounds = if self.counts == [NO_BOUND; 2] { 0 } else { self.value_code };
        u32::from(self.key != Key::zeroed()) + u32::from(for_bounds)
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
        let bucket_count = 1 << (bytes / size_of::<Bucket>()).clamp(1, MOST_BUCKETS).ilog2();
        Self { bucket_count, buckets: Vec::new(), repetitions: Vec::new(), history: NO_HISTORY }
    }

    /// The memory that it takes once it is used.
    pub fn bytes(&self) -> usize {
        self.bucket_count * size_of::<Bucket>()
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
    fn slot(&self, key: Key) -> Option<&Slot> {
        self.buckets.get(key.bucket(self.bucket_count))?.iter().find(|slot| slot.key == key)
    }

    #[inline(always)]
    pub(super) fn value(&self, key: Key) -> Option<Value> {
        Some(Value::from_code(self.slot(key)?.value_code))
    }

    /// An earlier proof or disproof that holds under `limits` and `deadline`.
    #[inline(always)]
    pub(super) fn bound(&self, key: Key, limits: &Limits, deadline: u16) -> Option<Bound> {
        let Slot { counts, plies, .. } = self.slot(key)?;
        let disproof = Bound { is_proof: false, plies: plies[0], counts: counts[0] };
        let proof = Bound { is_proof: true, plies: plies[1], counts: counts[1] };
        let holds = |it: &Bound| it.counts != NO_BOUND && it.holds_under(limits, deadline);
        [proof, disproof].into_iter().find(holds)
    }

    /// A new key takes the place of the one that is worth least.
    pub(super) fn put(&mut self, key: Key, value: Value, bound: Option<Bound>) {
        if self.buckets.is_empty() {
            // Zeroed memory costs nothing until it is touched, so a small search stays quick.
            self.buckets = bytemuck::zeroed_vec(self.bucket_count);
        }
        let slots = self.buckets[key.bucket(self.bucket_count)].iter_mut();
        let slot = slots.min_by_key(|slot| (slot.key != key, slot.worth())).expect("it has slots");
        if slot.key != key {
            *slot = Slot { key, value_code: value.code(), counts: [NO_BOUND; 2], plies: [0; 2] };
        }
        if let Some(Bound { is_proof, plies, counts }) = bound {
            slot.counts[usize::from(is_proof)] = counts;
            slot.plies[usize::from(is_proof)] = plies;
        }
    }
}
