//! The transposition table. A slot holds its data and its key XOR its data, so that a slot torn by
//! two threads matches no key, and no lock is needed.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use memmap2::MmapMut;

use crate::score::{DECISIVE, FORCED, WIN};

/// Stands for an entry without a move.
pub(crate) const NO_MOVE: u8 = u8::MAX;
const AT_LEAST: u8 = 1;
const AT_MOST: u8 = 2;
/// The age is kept above the two bits of the bound.
const AGE_STEP: u8 = 4;

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct Entry {
    /// Distances count from this position, not from the root.
    score: i32,
    /// The best move's place in the generated list.
    pub(crate) best: u8,
    pub(crate) depth: u8,
    /// The plies that were left until a move limit.
    plies_left: u8,
    age_and_bound: u8,
}

impl Entry {
    /// The result of a search of `depth` between `alpha` and `beta`.
    #[inline(always)]
    pub(crate) fn new(
        score: i32,
        (alpha, beta): (i32, i32),
        ply: usize,
        depth: i32,
        plies_left: u8,
    ) -> Self {
        let bound = u8::from(score > alpha) * AT_LEAST + u8::from(score < beta) * AT_MOST;
        let score = shifted(score, ply as i32);
        Self { score, best: NO_MOVE, depth: depth as u8, plies_left, age_and_bound: bound }
    }

    #[inline(always)]
    pub(crate) fn score(self, ply: usize) -> i32 {
        shifted(self.score, -(ply as i32))
    }

    #[inline(always)]
    pub(crate) fn is_lower_bound(self) -> bool {
        self.age_and_bound & AT_LEAST != 0
    }

    /// Whether it settles a null-window search against `beta`.
    #[inline(always)]
    pub(crate) fn settles(self, beta: i32, ply: usize, depth: i32, plies_left: u8) -> bool {
        let fails_high = self.score(ply) >= beta;
        let bound = if fails_high { AT_LEAST } else { AT_MOST };
        if self.age_and_bound & bound == 0 {
            return false;
        }
        // A nearer limit can only pull a score toward the draw.
        let proves_edge = if fails_high { self.score > 0 } else { self.score < 0 };
        let size = self.score.abs();
        if proves_edge && size >= FORCED {
            return plies_left >= self.plies_left || WIN - size <= i32::from(plies_left);
        }
        let holds =
            if proves_edge { plies_left >= self.plies_left } else { plies_left <= self.plies_left };
        i32::from(self.depth) >= depth
            && (holds || i32::from(plies_left.min(self.plies_left)) > depth)
    }
}

/// Moves a score that counts plies further from zero.
#[inline(always)]
fn shifted(score: i32, plies: i32) -> i32 {
    if score.abs() >= DECISIVE { score + score.signum() * plies } else { score }
}

/// One cache line.
#[repr(C, align(64))]
struct Bucket([[AtomicU64; 2]; 4]);

pub(crate) struct Memory {
    map: MmapMut,
    age: u8,
}

impl Memory {
    pub(crate) fn new(megabytes: usize) -> Option<Self> {
        let mut map = MmapMut::map_anon(megabytes.checked_mul(1 << 20)?).ok()?;
        // Large pages are only a speed-up, so a refusal does not matter.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        // Touched now, so that no search pays for the page faults.
        map.fill(0);
        Some(Self { map, age: 0 })
    }

    pub(crate) fn clear(&mut self) {
        self.map.fill(0);
        self.age = 0;
    }

    /// The table for one more search.
    pub(crate) fn next_search(&mut self) -> Table<'_> {
        self.age = self.age.wrapping_add(AGE_STEP);
        let count = self.map.len() / size_of::<Bucket>();
        // SAFETY: the mapping is page-aligned, holds `count` buckets and is borrowed exclusively for
        // the slice's lifetime, and any bytes are valid atomics.
        let buckets = unsafe { std::slice::from_raw_parts(self.map.as_mut_ptr().cast(), count) };
        Table { buckets, age: self.age }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Table<'a> {
    buckets: &'a [Bucket],
    age: u8,
}

impl Table<'_> {
    #[inline(always)]
    fn bucket(&self, key: u64) -> &Bucket {
        &self.buckets[((u128::from(key) * self.buckets.len() as u128) >> 64) as usize]
    }

    #[inline(always)]
    pub(crate) fn prefetch(&self, key: u64) {
        let _line = std::ptr::from_ref(self.bucket(key));
        #[cfg(target_arch = "x86_64")]
        // SAFETY: every x86-64 processor has SSE, and a prefetch reads nothing.
        unsafe {
            std::arch::x86_64::_mm_prefetch(_line.cast(), std::arch::x86_64::_MM_HINT_T0);
        }
    }

    #[inline(always)]
    pub(crate) fn probe(&self, key: u64) -> Option<Entry> {
        let mut found = 0;
        for [check, data] in &self.bucket(key).0 {
            let data = data.load(Relaxed);
            found = std::hint::select_unpredictable(check.load(Relaxed) ^ data == key, data, found);
        }
        (found != 0).then(|| bytemuck::cast(found))
    }

    /// Replaces this position's entry, or else the shallowest and oldest.
    #[inline(always)]
    pub(crate) fn store(&self, key: u64, mut entry: Entry) {
        let (slots, mut least) = (&self.bucket(key).0, i32::MAX);
        for (place, [check, data]) in slots.iter().enumerate() {
            let data = data.load(Relaxed);
            let old: Entry = bytemuck::cast(data);
            let worth =
                i32::from(old.depth) - i32::from(self.age.wrapping_sub(old.age_and_bound & !3));
            let worth =
                std::hint::select_unpredictable(check.load(Relaxed) ^ data == key, -1000, worth);
            least = least.min(worth << 2 | place as i32);
        }
        entry.age_and_bound |= self.age;
        let ([check, data], packed) =
            (&slots[(least & 3) as usize], bytemuck::cast::<Entry, u64>(entry));
        check.store(key ^ packed, Relaxed);
        data.store(packed, Relaxed);
    }
}
